import Ionicons from '@expo/vector-icons/Ionicons';
import { LinearGradient } from 'expo-linear-gradient';
import { router } from 'expo-router';
import { Pressable, StyleSheet, Text, View } from 'react-native';
import { Card } from '@/components/Card';
import { Screen } from '@/components/Screen';
import { colors, radius, space, text } from '@/theme';

export default function Home() {
  return (
    <Screen>
      <LinearGradient colors={[colors.primary, colors.primaryDeep]} style={styles.hero}>
        <View style={styles.halo}>
          <Ionicons name="sparkles" size={40} color={colors.onPrimary} />
        </View>
        <Text role="heading" style={[text.title, { color: colors.onPrimary }]}>
          Your app starts here
        </Text>
        <Text style={[text.body, { color: colors.primarySoft }]}>
          Describe what you want, and watch each screen appear as it is written.
        </Text>
      </LinearGradient>
      <Pressable role="link" onPress={() => router.push('/tips')}>
        <Card icon="chatbubble-ellipses" title="How to ask" detail="Three tips for a good first version" />
      </Pressable>
    </Screen>
  );
}

const styles = StyleSheet.create({
  hero: { minHeight: 440, justifyContent: 'flex-end', gap: space.sm, padding: space.lg, borderRadius: radius.lg },
  halo: {
    margin: 'auto',
    padding: space.lg,
    borderRadius: radius.full,
    backgroundColor: '#ffffff2e',
    boxShadow: '0 0 0 24px #ffffff14, 0 0 0 52px #ffffff0a',
  },
});
