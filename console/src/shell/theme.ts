import { createTheme, DEFAULT_THEME, type CSSVariablesResolver } from '@mantine/core';

const TITLED = { title: { fontWeight: 600, lineHeight: 1.3 } };

export const theme = createTheme({
  fontFamily: '"Inter Variable", system-ui, sans-serif',
  fontFamilyMonospace: '"JetBrains Mono Variable", ui-monospace, monospace',
  headings: {
    fontWeight: '600',
    sizes: { h1: { fontSize: '1.5rem' }, h2: { fontSize: '1.0625rem' }, h3: { fontSize: '0.9375rem' } },
  },
  colors: {
    brand: [
      '#eef2ff',
      '#e0e7ff',
      '#c7d2fe',
      '#a5b4fc',
      '#949ffb',
      '#6366f1',
      '#4f46e5',
      '#4338ca',
      '#3730a3',
      '#312e81',
    ],
    dark: [
      '#e4e6ec',
      '#c3c7d1',
      '#a3a8b6',
      '#7b8191',
      '#343846',
      '#272a35',
      '#1e212a',
      '#171920',
      '#121319',
      '#0c0d11',
    ],
  },
  primaryColor: 'brand',
  primaryShade: 6,
  radius: { lg: '0.75rem' },
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  components: {
    Card: { defaultProps: { withBorder: true, padding: 'lg', radius: 'lg' } },
    Badge: { defaultProps: { variant: 'light', radius: 'sm', tt: 'none', fw: 600 } },
    Alert: {
      defaultProps: { radius: 'lg' },
      styles: {
        root: { borderColor: 'color-mix(in srgb, var(--alert-color) 18%, transparent)' },
        body: { minWidth: 0, gap: 4 },
      },
    },
    Modal: {
      defaultProps: { centered: true, radius: 'lg', padding: 'lg', closeButtonProps: { 'aria-label': 'Close' } },
      styles: TITLED,
    },
    Drawer: {
      defaultProps: { position: 'right', padding: 'lg', closeButtonProps: { 'aria-label': 'Close' } },
      styles: TITLED,
    },
  },
});

/** The library's own text colours fall short of a contrast of 4.5 on their tints. */
const ON_LIGHT = {
  green: '#166534',
  teal: '#115e59',
  yellow: '#854d0e',
  orange: '#9a3412',
  red: '#b91c1c',
  blue: '#1d4ed8',
  gray: '#41464f',
};

/** The library's own tints are loud enough to make every notice look like an alarm. */
function tints(scheme: 'light' | 'dark'): Record<string, string> {
  const [percent, ground] = scheme === 'light' ? [12, '#fff'] : [14, '#1e212a'];
  return Object.fromEntries(
    ['brand', ...Object.keys(ON_LIGHT)].flatMap((name): [string, string][] => {
      const color = `--mantine-color-${name}`;
      const mixed = (share: number): string => `color-mix(in srgb, var(${color}-6) ${share}%, ${ground})`;
      return [
        [`${color}-light`, mixed(percent)],
        [`${color}-light-hover`, mixed(percent + 6)],
        [`${color}-light-color`, `var(${color}-${scheme === 'light' ? 9 : 3})`],
      ];
    }),
  );
}

export const contrastingColors: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    ...tints('light'),
    '--mantine-color-dimmed': '#5b616e',
    '--mantine-color-placeholder': '#6b7280',
    '--mantine-color-error': ON_LIGHT.red,
    '--mantine-color-red-filled': '#c92a2a',
    '--mantine-color-default-border': '#e0e3e9',
    '--page-background': '#f8f9fb',
    ...Object.fromEntries(
      Object.entries(ON_LIGHT).flatMap(([name, color]) =>
        ['light-color', 'text'].map((use) => [`--mantine-color-${name}-${use}`, color]),
      ),
    ),
  },
  dark: {
    ...tints('dark'),
    '--mantine-color-placeholder': '#9096a5',
    '--mantine-color-error': DEFAULT_THEME.colors.red[4],
    '--mantine-color-red-filled': '#c92a2a',
    '--page-background': '#121319',
  },
});
