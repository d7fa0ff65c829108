import Ionicons from '@expo/vector-icons/Ionicons';
import { StyleSheet, Text, View } from 'react-native';
import { colors, radius, space, text } from '@/theme';

export type IconName = keyof typeof Ionicons.glyphMap;

export function Card({ icon, title, detail }: { icon: IconName; title: string; detail: string }) {
  return (
    <View style={styles.card}>
      <View style={styles.badge}>
        <Ionicons name={icon} size={22} color={colors.primary} />
      </View>
      <View style={{ flex: 1 }}>
        <Text style={text.heading}>{title}</Text>
        <Text style={text.caption}>{detail}</Text>
      </View>
    </View>
  );
}

const styles = StyleSheet.create({
  card: {
    flexDirection: 'row',
    alignItems: 'center',
    gap: space.md,
    padding: space.md,
    borderRadius: radius.md,
    backgroundColor: colors.surface,
  },
  badge: { padding: 12, borderRadius: radius.sm, backgroundColor: colors.primarySoft },
});
