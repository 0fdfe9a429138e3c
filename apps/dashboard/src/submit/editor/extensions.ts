import { autocompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { javascript } from '@codemirror/lang-javascript';
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, lintKeymap } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { EditorState, type Extension, type Transaction } from '@codemirror/state';
import { EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { styleNonce } from '../../common/style-nonce.ts';
import { flinkSql } from './flink-sql.ts';
import { text } from './text.ts';

export type CodeLanguage = 'typescript' | 'sql';

const LINE = '1px solid var(--color-line)';
const [TEXT, DIMMED, BODY] = ['text', 'dimmed', 'body'].map((name) => `var(--mantine-color-${name})`);
const tint = (colour: string, percent: number): string =>
  `color-mix(in srgb, var(--color-${colour}) ${percent}%, transparent)`;

/** Every colour is one of the page's variables, so this one theme is both the light and the dark. */
const theme = EditorView.theme({
  '&': { height: '100%', fontSize: '0.8125rem' },
  '&.cm-focused': { outline: '1px solid var(--color-accent)', outlineOffset: '-1px' },
  '.cm-scroller': { fontFamily: 'var(--mantine-font-family-monospace)', lineHeight: '20px' },
  '.cm-content': { padding: '10px 0', caretColor: TEXT },
  '.cm-line': { padding: '0 12px' },
  '.cm-gutters': { background: BODY, color: DIMMED, borderColor: 'var(--color-line)' },
  '.cm-lineNumbers .cm-gutterElement': { padding: '0 10px 0 6px' },
  '.cm-activeLineGutter': { background: 'none', color: TEXT },
  '.cm-lintRange-error': { backgroundColor: tint('bad', 8) },
  '&.cm-focused .cm-matchingBracket, .cm-searchMatch': { background: tint('accent', 20) },
  '.cm-searchMatch-selected': { background: tint('waiting', 30) },
  '.cm-panels': { background: 'var(--color-page)', color: TEXT },
  '.cm-panels-bottom': { borderTop: LINE },
  '.cm-panel.cm-search [name=close]': { color: TEXT },
  '.cm-textfield, .cm-button, .cm-tooltip': { background: BODY, color: TEXT, border: LINE, borderRadius: '4px' },
  '.cm-textfield, .cm-button, .cm-panel.cm-search label': { fontSize: '0.75rem' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { fontFamily: 'inherit', maxWidth: 'min(640px, 85vw)' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '2px 8px' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]': { background: tint('accent', 12), color: TEXT },
  '.cm-completionMatchedText': { textDecoration: 'none', fontWeight: '650' },
  '.cm-completionDetail': { marginLeft: '1em', color: DIMMED, fontStyle: 'normal' },
  '.cm-tooltip-lint': { maxWidth: 'min(560px, 80vw)' },
});

const highlighting = HighlightStyle.define([
  { tag: tags.keyword, color: 'var(--color-series-3)' },
  { tag: [tags.string, tags.regexp], color: 'var(--color-good)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--color-waiting)' },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], color: 'var(--color-accent)' },
  { tag: [tags.typeName, tags.className], color: 'var(--color-series-5)' },
  { tag: tags.comment, color: DIMMED, fontStyle: 'italic' },
]);

/** Left to itself, Chrome gives the new text the old one's colour as an inline style, which the page's policy forbids. */
const typingOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    const { state } = view;
    const { from, to, empty } = state.selection.main;
    if (inputType !== 'insertText' || data === null || empty || state.readOnly) return false;
    const typed = (): Transaction =>
      state.update(state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true });
    if (!state.facet(EditorView.inputHandler).some((handle) => handle(view, from, to, data, typed)))
      view.dispatch(typed());
    return true;
  },
});

/** Tab is left unbound, so that it leads out of the editor as it does out of any field. */
export function extensions(label: string, language: CodeLanguage, isEditable: boolean): Extension {
  const editing = [
    history(),
    indentOnInput(),
    closeBrackets(),
    autocompletion({ activateOnTyping: language === 'sql', icons: false }),
    lintGutter(),
  ];
  return [
    EditorView.cspNonce.of(styleNonce),
    EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
    typingOverSelection,
    EditorState.phrases.of(text.phrases),
    isEditable ? editing : EditorState.readOnly.of(true),
    [lineNumbers(), highlightActiveLineGutter(), highlightSpecialChars(), bracketMatching()],
    [theme, syntaxHighlighting(highlighting), language === 'sql' ? flinkSql : javascript({ typescript: true })],
    keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...historyKeymap, ...lintKeymap]),
  ];
}
