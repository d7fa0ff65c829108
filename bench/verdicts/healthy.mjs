// Apps that a user would call sound, each of which a careless check would not. CI runs those that are `quick`.
import { ADD_FLOW, LEAF, mobile, phoneList, portal, REMOTE, routes, screen, shoppingList, web } from './parts.mjs';

const buttons = (table) =>
  Object.entries(table)
    .map(([name, code]) => `<button onClick={() => { ${code} }}>${name}</button>`)
    .join('');
const quick = true;

const WEB = [
  {
    name: 'a calculator',
    quick,
    files: web(
      `<h1>{shown}</h1>${buttons({ 7: "setShown(sign === '+' ? shown + 7 : 7);", '+': "setSign('+');", '×': "setSign('×');" })}`,
      "const [shown, setShown] = useState(0); const [sign, setSign] = useState('');",
    ),
  },
  {
    name: 'a timer that does not say whether it runs',
    files: web(
      `<h1>{left}</h1>${buttons({ Start: 'setOn(true);', Pause: 'setOn(false);' })}`,
      'const [left, setLeft] = useState(90); const [isOn, setOn] = useState(false); useEffect(() => { if (!isOn) return; const id = setInterval(() => setLeft((n) => n - 1), 1000); return () => clearInterval(id); }, [isOn]);',
    ),
  },
  {
    name: 'a board with squares and a drag handle',
    files: web(
      `<button aria-label="Drag" onPointerDown={() => {}}>⠿</button>{marks.map((mark, at) => <button key={at} aria-label={'Square ' + at} className="size-9 border" onClick={() => mark || setMarks(marks.map((old, index) => (index === at ? 'X' : old)))}>{mark}</button>)}`,
      "const [marks, setMarks] = useState(['', '', '']);",
    ),
  },
  {
    name: "a field for a picture's address",
    files: web(
      `<form action={(form) => setCover(String(form.get('cover')))}><label>Cover <input name="cover" /></label><button>Save</button></form>{cover && <img alt="Cover" src={cover} />}`,
      "const [cover, setCover] = useState('');",
    ),
  },
  { name: 'a list with "Delete all" first', files: { ...shoppingList(), ...ADD_FLOW } },
  {
    name: 'copy, print, download, share and mail',
    files: web(
      buttons({
        Copy: "void navigator.clipboard.writeText('Leeks');",
        Print: 'print();',
        Download:
          "Object.assign(document.createElement('a'), { href: 'data:text/plain,Leeks', download: 'list.txt' }).click();",
        Share: "void navigator.share({ text: 'Leeks' });",
        Mail: "location.href = 'mailto:cook@example.com';",
        Supplier: `location.href = '${REMOTE}/leeks';`,
        Top: 'scrollTo(0, 0);',
        Chime: 'const tone = new AudioContext().createOscillator(); tone.start(); tone.stop();',
      }),
    ),
  },
  {
    name: 'tabs that do not say which is chosen',
    files: web(
      `<div>{['Soups', 'Breads', 'Pies'].map((name) => <button key={name} onClick={() => setTab(name)}>{name}</button>)}</div><h1>Our {tab}</h1>`,
      "const [tab, setTab] = useState('Soups');",
    ),
  },
  {
    name: 'forms that need their fields',
    files: web(
      `<form onSubmit={(event) => { event.preventDefault(); setNote('Thank you'); }}><label>Code <input required pattern="[A-Z]{3}-[0-9]{4}" /></label><button>Redeem</button></form>
      <div><label>Amount <input value={amount} onChange={(event) => setAmount(event.target.value)} /></label><button disabled={!amount} onClick={() => { if (Number(amount) > 0) setNote('Paid ' + amount); }}>Pay</button></div><p>{note}</p>`,
      "const [note, setNote] = useState(''); const [amount, setAmount] = useState('');",
    ),
  },
  {
    name: 'a counter with a floor and a reset',
    files: web(
      `<h1>{count} laps</h1>${buttons({ Reset: 'setCount(0);', Fewer: 'setCount(Math.max(0, count - 1));', More: 'setCount(count + 1);' })}`,
      'const [count, setCount] = useState(0);',
    ),
  },
  {
    name: 'pages of a table',
    files: web(
      `<p>Page {page}</p>${buttons({ Previous: 'setPage(Math.max(1, page - 1));' })}{[1, 2, 3].map((each) => <button key={each} onClick={() => setPage(each)}>{each}</button>)}`,
      'const [page, setPage] = useState(1);',
    ),
  },
  {
    name: 'rows that move up',
    files: web(
      `<ol>{stops.map((stop, index) => <li key={stop}>{stop} <button onClick={() => index > 0 && setStops(stops.map((_, at) => stops[at === index ? at - 1 : at === index - 1 ? index : at]))}>Up</button></li>)}</ol>`,
      "const [stops, setStops] = useState(['Bergen', 'Voss', 'Flåm']);",
    ),
  },
  { name: 'a portal behind a sign-in', quick, files: portal('<p>Twelve bowls sold</p>') },
  {
    name: 'a dialog with a backdrop',
    files: web(
      `<button onClick={() => setOpen(true)}>Hours</button>{isOpen && <div className="fixed inset-0 grid place-items-center bg-black/50" onClick={() => setOpen(false)}><div className="bg-surface p-8" onClick={(event) => event.stopPropagation()}><p>Open from noon</p><button onClick={() => setOpen(false)}>Close</button></div></div>}`,
      'const [isOpen, setOpen] = useState(false);',
    ),
  },
  {
    name: 'a stopwatch',
    files: web(
      `<h1>{ticks}</h1>${buttons({ Start: 'setRunning(true);', Stop: 'setRunning(false);', Reset: 'setTicks(0); setRunning(false);' })}<p>{isRunning ? 'Running' : 'Stopped'}</p>`,
      'const [ticks, setTicks] = useState(0); const [isRunning, setRunning] = useState(false); useEffect(() => { if (!isRunning) return; const id = setInterval(() => setTicks((n) => n + 1), 100); return () => clearInterval(id); }, [isRunning]);',
    ),
  },
  {
    name: 'a drawing on a canvas',
    files: web(
      `<canvas ref={canvas} />${buttons({ Dot: "canvas.current?.getContext('2d')?.fillRect(9, 9, 9, 9);" })}`,
      'const canvas = useRef<HTMLCanvasElement>(null);',
    ),
  },
  {
    name: 'an answer that takes two seconds',
    files: web(
      `${buttons({ Draw: "setTimeout(() => setCard('The Star'), 2000);" })}<p>{card}</p>`,
      "const [card, setCard] = useState('');",
    ),
  },
  {
    name: 'a page that works hard for two seconds',
    files: web(
      '<h1>{sum} primes</h1>',
      '',
      'let sum = 0; for (const start = Date.now(); Date.now() - start < 2000; ) sum = 1;',
    ),
  },
  {
    name: 'a search with no results',
    files: web(
      `<input type="search" aria-label="Search" onChange={(event) => setQuery(event.target.value)} /><ul>{['Leek', 'Pea'].filter((name) => name.includes(query)).map((name) => <li key={name}><button onClick={() => alert(name)}>{name}</button></li>)}</ul>`,
      "const [query, setQuery] = useState('');",
    ),
  },
  {
    name: 'a detail page for each row',
    files: web(
      routes({
        '/': '<ul>{[1, 2, 3, 4, 5, 6, 7, 8, 9].map((id) => <li key={id}><Link to={"/pots/" + id}>Pot {id}</Link></li>)}</ul>',
        '/pots/:id': '<Pot />',
        '/pots/:id/edit': '<Pot />',
        '*': '<h1>No such page</h1>',
      }),
      '',
      'const Pot = () => <h1>Pot {useParams().id}</h1>;',
    ),
  },
  {
    name: 'a landing page that is all header',
    files: web(
      '<header className="grid min-h-screen place-items-center bg-primary-soft"><h1 className="text-6xl">Ladle</h1><p>Soup, by bicycle.</p></header>',
    ),
  },
  {
    name: 'images that are imported, globbed and public',
    files: {
      ...web(
        `<h1>Leaves</h1><img alt="" src={leaf} /><img alt="" src="/mark.svg" /><img alt="" src={all['/src/assets/leaf.svg']} /><code>src/App.tsx</code>`,
        "const all = import.meta.glob<string>('/src/assets/*.svg', { eager: true, import: 'default' });",
        "import leaf from './assets/leaf.svg';",
      ),
      'src/assets/leaf.svg': LEAF,
      'public/mark.svg': LEAF,
    },
  },
  {
    name: 'plain CSS, and classes of every shape',
    files: {
      ...web(
        `<main className="menu group w-1/2 p-2.5 md:p-8 2xl:flex dark:bg-black [&>h1]:mt-[3px]"><h1 className="-ml-1 bg-primary/10 hover:underline">Soups</h1></main>`,
        '',
        "import './menu.css';",
      ),
      'src/menu.css': '.menu { color: #024 }',
    },
  },
  {
    name: 'a remote font and picture',
    files: web(
      `<link rel="stylesheet" href="${REMOTE}/font.css" /><h1>Harbours</h1><img alt="Bergen" src="${REMOTE}/bergen.jpg" />`,
    ),
  },
  {
    name: 'a quiz',
    files: web(
      `{at < 2 ? <><h1>Question {at + 1}</h1>{['Leek', 'Pea'].map((name) => <label key={name}><input type="radio" name="pick" checked={pick === name} onChange={() => setPick(name)} />{name}</label>)}<button onClick={() => { if (pick) { setAt(at + 1); setPick(''); } }}>Next</button></> : <h1>Well done</h1>}`,
      "const [at, setAt] = useState(0); const [pick, setPick] = useState('');",
    ),
  },
];

const PHONE = [
  {
    name: 'rows that are held and not tapped',
    files: mobile(`<TouchableOpacity onLongPress={() => alert('Deleted')}><Text>Fern</Text></TouchableOpacity>`),
  },
  { name: 'a phone list', files: { ...phoneList(), ...ADD_FLOW } },
  {
    name: 'a detail screen',
    files: {
      ...mobile(`<Pressable role="button" onPress={() => router.push('/plant/1')}><Text>Fern</Text></Pressable>`),
      'src/app/plant/[id].tsx': screen('<Text>Plant {useLocalSearchParams().id}</Text>'),
    },
  },
  {
    name: 'a sheet that slides in',
    files: mobile(
      `<TouchableOpacity onPress={() => setOpen(true)}><Text>Hours</Text></TouchableOpacity><Modal visible={isOpen} animationType="slide"><Text>Open from noon</Text><Pressable role="button" onPress={() => setOpen(false)}><Text>Close</Text></Pressable></Modal>`,
      'const [isOpen, setOpen] = useState(false);',
    ),
  },
  {
    name: 'chips with a pressed state',
    files: mobile(
      `{['Sun', 'Shade'].map((name) => <Pressable key={name} role="button" style={({ pressed }) => ({ opacity: pressed ? 0.5 : 1 })} onPress={() => setLight(name)}><Text>{name}</Text></Pressable>)}<Text>Plants for {light}</Text>`,
      "const [light, setLight] = useState('Sun');",
    ),
  },
];

export const HEALTHY = [...WEB, ...PHONE.map((app) => ({ ...app, type: 'mobile' }))];
