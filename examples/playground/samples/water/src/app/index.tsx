import Ionicons from '@expo/vector-icons/Ionicons';
import { Pressable, StyleSheet, Text, View } from 'react-native';
import { Glass } from '@/components/Glass';
import { Screen } from '@/components/Screen';
import { useStored } from '@/lib/use-stored';
import { colors, radius, space, text } from '@/theme';

const GOAL_ML = 2000;
const NO_DRINKS: number[] = [];
const SIZES = [
  { name: 'Cup', ml: 150, icon: 'cafe' },
  { name: 'Glass', ml: 250, icon: 'pint' },
  { name: 'Bottle', ml: 500, icon: 'water' },
] as const;

export default function Today() {
  const [drinks, setDrinks] = useStored(`sip.${new Date().toDateString()}`, NO_DRINKS);
  const total = drinks.reduce((sum, ml) => sum + ml, 0);
  return (
    <Screen edges={['top', 'bottom']}>
      <View>
        <Text role="heading" style={text.title}>
          {total < GOAL_ML ? `${GOAL_ML - total} ml to go` : 'Well watered'}
        </Text>
        <Text style={[text.body, { color: colors.muted }]}>You have had {total} ml of today’s two litres.</Text>
      </View>
      <Glass share={total / GOAL_ML} />
      <View style={styles.sizes}>
        {SIZES.map(({ name, ml, icon }) => (
          <Pressable key={name} role="button" style={styles.size} onPress={() => setDrinks([...drinks, ml])}>
            <Ionicons name={icon} size={26} color={colors.primary} />
            <Text style={text.heading}>{name}</Text>
            <Text style={text.caption}>{ml} ml</Text>
          </Pressable>
        ))}
      </View>
      {drinks.length > 0 && (
        <Pressable role="button" onPress={() => setDrinks(drinks.slice(0, -1))}>
          <Text style={[text.caption, { textAlign: 'center' }]}>Take back the last drink</Text>
        </Pressable>
      )}
    </Screen>
  );
}

const styles = StyleSheet.create({
  sizes: { flexDirection: 'row', gap: space.sm },
  size: { flex: 1, alignItems: 'center', padding: space.md, borderRadius: radius.md, backgroundColor: colors.surface },
});
