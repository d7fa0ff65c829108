// What the apps of the set are made of. Each app is `{ name, files, says?, quick?, type? }`.

const HOOKS = "import { useEffect, useRef, useState } from 'react';";
const ROUTER = "import { Link, Navigate, Route, Routes, useNavigate, useParams } from 'react-router';";
const NATIVE =
  "import { FlatList, Image, Modal, Pressable, Text, TextInput, TouchableOpacity, View } from 'react-native';";
const EXPO =
  "import { Link, router, useLocalSearchParams } from 'expo-router'; import { useStored } from '@/lib/use-stored';";

export const LEAF =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2" width="40"><rect width="2" height="2"/></svg>';

/** Stands for an origin that the checks' browser may not reach. */
export const REMOTE = 'https://remote.invalid';

/** The files of a web app with one component. */
export const web = (jsx, body = '', top = '') => ({
  'src/App.tsx': `${HOOKS} ${ROUTER}\n${top}\nexport default function App() {\n  ${body}\n  return <>${jsx}</>;\n}\n`,
});

export const screen = (jsx, body = '') =>
  `${HOOKS} ${NATIVE} ${EXPO}\nexport default function Screen() {\n  ${body}\n  return <View style={{ flex: 1, padding: 24, gap: 12 }}>${jsx}</View>;\n}\n`;

/** The files of a phone app with two tabs. */
export const mobile = (jsx, body, second = screen('<Text>Water the ferns on Mondays.</Text>')) => ({
  'src/app/(tabs)/index.tsx': screen(jsx, body),
  'src/app/(tabs)/ideas.tsx': second,
});

export const routes = (table) =>
  `<Routes>${Object.entries(table)
    .map(([path, jsx]) => `<Route path="${path}" element={${jsx}} />`)
    .join('')}</Routes>`;

/** Each step is `[action, target, value]`. */
export const flow = (name, ...steps) => ({
  [`.mana/flows/${name}.json`]: JSON.stringify({
    steps: steps.map(([action, target, value]) => ({ action, target, value })),
  }),
});

export const ADD_FLOW = flow(
  'add',
  ['fill', 'Item', 'Quinces'],
  ['click', 'Add'],
  ['expect', 'Quinces'],
  ['reload'],
  ['expect', 'Quinces'],
);

/** A shopping list. Each option replaces one part of it. */
export const shoppingList = ({
  read = "JSON.parse(localStorage.items ?? 'null') ?? ['Leeks', 'Oats', 'Lentils']",
  save = 'localStorage.items = JSON.stringify(items);',
  add = 'setItems([...items, text]);',
  remove = 'setItems(items.filter((other) => other !== item))',
  more = '',
} = {}) =>
  web(
    `<main><h1>Larder</h1><button onClick={() => setItems([])}>Delete all</button>
      <form onSubmit={(event) => { event.preventDefault(); if (!text.trim()) return; ${add} setText(''); }}>
        <label>Item <input value={text} onChange={(event) => setText(event.target.value)} /></label><button>Add</button></form>
      <ul>{items.map((item) => <li key={item}>{item} <button aria-label={'Remove ' + item} onClick={() => ${remove}}>×</button></li>)}</ul>
      <button onClick={() => setItems([...items].reverse())}>Reverse</button>${more}</main>`,
    `const [items, setItems] = useState<string[]>(() => ${read}); const [text, setText] = useState('');
    useEffect(() => { ${save} }, [items]);`,
  );

export const phoneList = (add = 'setItems([...items, text])') =>
  mobile(
    `<TextInput aria-label="Item" value={text} onChangeText={setText} />
      <Pressable role="button" onPress={() => { if (text) { ${add}; setText(''); } }}><Text>Add</Text></Pressable>
      <Pressable role="button" onPress={() => setItems([])}><Text>Delete all</Text></Pressable>
      <FlatList data={items} renderItem={({ item }) => <Text>{item}</Text>} />`,
    "const [items, setItems] = useStored('items', ['Leeks', 'Oats']); const [text, setText] = useState('');",
  );

/** A site whose `/desk` and `/reports` are behind a sign-in. */
export const portal = (reports, isAccepted = 'true') =>
  web(
    routes({
      '/': `<form onSubmit={(event) => { event.preventDefault(); setIn(${isAccepted}); go('/desk'); }}><h1>Sign in</h1>
        <label>Email <input type="email" required /></label><label>Password <input name="password" type="password" required minLength={8} /></label><button>Sign in</button></form>`,
      '/desk': `isIn ? <main><h1>Desk</h1><Link to="/reports">Reports</Link> <button onClick={() => setIn(false)}>Sign out</button></main> : <Navigate to="/" />`,
      '/reports': `isIn ? <Reports /> : <Navigate to="/" />`,
    }),
    'const [isIn, setIn] = useState(false); const go = useNavigate();',
    `function Reports() { return <main><h1>Reports</h1>${reports}</main>; }`,
  );
