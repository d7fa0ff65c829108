import { LinearGradient } from 'expo-linear-gradient';
import { useEffect, useRef } from 'react';
import { Animated, StyleSheet, Text, View } from 'react-native';
import { colors, radius, text } from '@/theme';

export function Glass({ share }: { share: number }) {
  const level = useRef(new Animated.Value(share)).current;
  useEffect(() => {
    Animated.spring(level, { toValue: Math.min(share, 1), useNativeDriver: false }).start();
  }, [level, share]);

  const height = level.interpolate({ inputRange: [0, 1], outputRange: ['4%', '100%'] });
  return (
    <View style={styles.glass}>
      <Animated.View style={[styles.water, { height }]}>
        <LinearGradient colors={['#7fdcd0', colors.primary]} style={{ flex: 1 }} />
      </Animated.View>
      <Text style={[text.title, styles.figure]}>{Math.round(share * 100)}%</Text>
    </View>
  );
}

const styles = StyleSheet.create({
  glass: {
    width: 200,
    height: 290,
    alignSelf: 'center',
    alignItems: 'center',
    justifyContent: 'center',
    marginVertical: 12,
    overflow: 'hidden',
    borderRadius: radius.md,
    borderBottomLeftRadius: 64,
    borderBottomRightRadius: 64,
    borderWidth: 6,
    borderColor: colors.surface,
    backgroundColor: colors.primarySoft,
    boxShadow: '0 24px 40px -20px #0a3a3866',
  },
  water: { position: 'absolute', left: 0, right: 0, bottom: 0 },
  figure: { paddingHorizontal: 18, paddingVertical: 8, borderRadius: radius.full, backgroundColor: '#ffffffd9' },
});
