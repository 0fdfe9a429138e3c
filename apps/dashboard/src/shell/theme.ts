import { createTheme, type CSSVariablesResolver } from '@mantine/core';

export const theme = createTheme({
  fontFamily: "'Inter Variable', system-ui, sans-serif",
  fontFamilyMonospace: "ui-monospace, 'SF Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace",
  headings: {
    fontWeight: '600',
    sizes: { h1: { fontSize: '1.375rem' }, h2: { fontSize: '0.9375rem' } },
  },
  primaryShade: 8,
  defaultRadius: 'md',
  respectReducedMotion: true,
  colors: {
    dark: [
      '#dde2ea',
      '#bcc4d0',
      '#98a2b3',
      '#6b7688',
      '#2f3744',
      '#272e39',
      '#1f252e',
      '#171c23',
      '#101419',
      '#0b0e12',
    ],
  },
  components: {
    Modal: { styles: { title: { fontWeight: 600 } } },
    Table: { defaultProps: { horizontalSpacing: 'md', verticalSpacing: 'xs', tabularNums: true } },
  },
});

/** Each colour has one meaning throughout, and enough contrast to be used for text. */
export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--mantine-color-text': '#1a2230',
    '--mantine-color-dimmed': '#5d6879',
    '--mantine-color-placeholder': '#7b8595',
    '--color-page': '#f5f7fa',
    '--color-line': '#e0e5ec',
    '--color-accent': '#1769c4',
    '--color-good': '#157347',
    '--color-waiting': '#9a5b00',
    '--color-bad': '#c42b2b',
  },
  dark: {
    '--color-page': '#101419',
    '--color-line': '#2a313d',
    '--color-accent': '#6cb2ff',
    '--color-good': '#56cf94',
    '--color-waiting': '#f0b34e',
    '--color-bad': '#ff8a85',
  },
});
