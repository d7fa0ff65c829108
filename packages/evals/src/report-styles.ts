export const STYLES = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f6f6f4, #141517);
  --card: light-dark(#fff, #1d1f22);
  --line: light-dark(#deded9, #34373c);
  --text: light-dark(#1c1d1f, #ececea);
  --quiet: light-dark(#5f6268, #a2a6ad);
}
* { box-sizing: border-box }
body { margin: 0; background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif }
main { max-width: 1440px; margin: auto; padding: 32px clamp(12px, 3vw, 32px) 64px }
h1, h2, h3 { margin: 0; line-height: 1.25 }
h1 { font-size: 26px }
h2 { margin: 40px 0 12px; font-size: 20px }
h3 { font-size: 16px }
h2, h3, p, summary, pre { overflow-wrap: anywhere }
p { margin: 8px 0 }
a { color: inherit }
pre { margin: 8px 0; font-size: 13px; white-space: pre-wrap }
img { display: block; max-width: 100%; border: 1px solid var(--line); border-radius: 6px }
summary { cursor: pointer }
.quiet { color: var(--quiet) }
.passed { color: light-dark(#14632e, #74d796) }
.failed { color: light-dark(#ab2219, #ff9d94) }
.not_judged { color: light-dark(#775200, #e8c366) }
.badge { padding: 2px 8px; border-radius: 99px; background: color-mix(in srgb, currentColor 11%, transparent); font-size: 13px; font-weight: 600; white-space: nowrap }
.note { padding: 8px 12px; border-radius: 6px; background: light-dark(#fbf1d6, #3a3118); white-space: pre-wrap }
.table { margin: 16px 0; overflow-x: auto; border: 1px solid var(--line); border-radius: 8px; background: var(--card) }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 8px 12px; text-align: left; white-space: nowrap }
thead th { color: var(--quiet); font-size: 13px; font-weight: 500 }
tbody tr { border-top: 1px solid var(--line) }
.builds { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 380px), 1fr)); gap: 16px; align-items: start }
article { min-width: 0; max-width: 820px; padding: 16px; border: 1px solid var(--line); border-radius: 10px; background: var(--card) }
article header { display: flex; gap: 12px; align-items: center; justify-content: space-between; margin-bottom: 12px }
article .table { margin: 12px 0; font-size: 13px }
article :is(th, td) { padding: 4px 8px; white-space: normal }
/* The ratios of the two screens, so that they stand equally high. */
.screens { display: grid; grid-template-columns: 160fr 46.2fr; gap: 8px; align-items: start }
ol { margin: 0; padding: 0; list-style: none }
li { padding: 8px 0 }
li + li { border-top: 1px solid var(--line) }
li img { max-height: 360px }
`;
