import { Stack } from 'expo-router';
import { Card } from '@/components/Card';
import { Screen } from '@/components/Screen';

export default function Tips() {
  return (
    <Screen edges={['bottom']}>
      <Stack.Screen options={{ title: 'How to ask' }} />
      <Card icon="people" title="Say who it is for" detail="A runner and a coach need different screens" />
      <Card icon="flag" title="Name the main task" detail="What should take one tap, every day?" />
      <Card icon="color-palette" title="Give it a mood" detail="Calm, playful, or all business" />
    </Screen>
  );
}
