import { Text } from 'react-native';
import { Card } from '@/components/Card';
import { Screen } from '@/components/Screen';
import { text } from '@/theme';

export default function Ideas() {
  return (
    <Screen>
      <Text role="heading" style={text.title}>
        Ideas to try
      </Text>
      <Card icon="leaf" title="Plant diary" detail="Shows which plants need water today" />
      <Card icon="barbell" title="Lifting log" detail="Records each set and charts your best" />
      <Card icon="wallet" title="Trip splitter" detail="Works out who owes what to whom" />
    </Screen>
  );
}
