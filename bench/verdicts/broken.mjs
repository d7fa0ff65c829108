// Apps that a user would call broken. `says` is what the verdict must name, and CI runs those that are `quick`.
import {
  ADD_FLOW,
  flow,
  LEAF,
  mobile,
  phoneList,
  portal,
  REMOTE,
  routes,
  screen,
  shoppingList,
  web,
} from './parts.mjs';

const NONE = '([] as { name: string }[])[0].name';
const STYLED = web(
  '<main className="mx-auto flex max-w-md gap-4 p-6"><h1 className="text-3xl font-bold text-primary">Soups</h1></main>',
);
const manifest = (build) => ({ 'package.json': (text) => text.replace('vite build', build) });
const quick = true;

const PAGES = [
  {
    name: 'a link to its own 404 page',
    files: web(
      `<Link to="/orders">Orders</Link>${routes({ '/': '<h1>Shop</h1>', '/order': '<h1>Orders</h1>', '*': '<h1>Page not found</h1>' })}`,
    ),
    says: /\/orders.* matches no route/,
  },
  {
    name: 'a loader that throws under an error screen',
    quick,
    files: {
      ...web(
        '<RouterProvider router={router} />',
        '',
        `import { createBrowserRouter, RouterProvider } from 'react-router'; const router = createBrowserRouter([{ path: '/', loader: () => ${NONE}, element: <h1>Blog</h1>, errorElement: <h1>Sorry</h1> }]);`,
      ),
      'src/main.tsx': (main) => main.replace(/<\/?BrowserRouter[^>]*>/g, ''),
    },
    says: /The page \/ throws: .*reading 'name'/,
  },
  {
    name: 'an API that is not there',
    files: web(
      '<h1>Orders: {count}</h1>',
      "const [count, setCount] = useState(0); useEffect(() => { fetch('/api/orders').then((reply) => reply.json()).then(setCount).catch(() => {}); }, []);",
    ),
    says: /data from \/api\/orders/,
  },
  {
    name: 'a crash behind a password that is not guessed',
    files: portal(`{${NONE}}`, "event.currentTarget.password.value === 'demo-1234'"),
    says: /Nothing has opened \/desk, \/reports/,
  },
  { name: 'a syntax error', files: web('<h1>Soups</h1>', 'const soups = ;'), says: /Unexpected token/ },
  { name: 'a throw in render', files: web(`<h1>{${NONE}}</h1>`), says: /App\.tsx:5: The page \/ throws/ },
  { name: 'an endless loop', files: web('<h1>Soups</h1>', 'while (Date.now()) {}'), says: /App\.tsx:4: .*hangs/ },
  { name: 'a spinner for ever', files: web('<p>Loading…</p>'), says: /only that it is loading/ },
  {
    name: 'a header over an empty screen',
    files: web('<header><h1>Soups</h1><nav><a href="/">Home</a></nav></header><main />'),
    says: /over an empty screen/,
  },
  {
    name: 'a painted bar over nothing',
    files: web('<div className="min-h-screen"><div className="border-b bg-surface p-4">Soups</div></div>'),
    says: /over an empty screen/,
  },
  {
    name: 'a broken image',
    files: web('<h1>Soups</h1><img alt="Leek soup" src="/leek.jpg" />'),
    says: /broken image: \/leek\.jpg/,
  },
  {
    name: 'a missing background',
    files: web(`<h1 style={{ backgroundImage: 'url(/hero.jpg)' }}>Soups</h1>`),
    says: /image \/hero\.jpg/,
  },
  {
    name: 'rows from a blocked origin, which would crash it',
    files: web(
      '<h1>Tides</h1>{rows.map((row) => <p>{row.at.getHours()}</p>)}',
      `const [rows, setRows] = useState<{ at: Date }[]>([]); useEffect(() => { fetch('${REMOTE}/tides').then((reply) => reply.json()).then(setRows).catch(() => {}); }, []);`,
    ),
    says: new RegExp(`needs ${REMOTE}`),
  },
  {
    name: 'a crash on a route that nothing links to',
    quick,
    files: web(routes({ '/': '<h1>Soups</h1>', '/admin': '<Admin />' }), '', `const Admin = () => <p>{${NONE}}</p>;`),
    says: /The page \/admin.* throws/,
  },
  {
    name: 'a crash on a nested route that nothing links to',
    files: web(
      '<Routes><Route index element={<h1>Soups</h1>} /><Route path="shop"><Route path="till" element={<Till />} /></Route></Routes>',
      '',
      `const Till = () => <p>{${NONE}}</p>;`,
    ),
    says: /The page \/shop\/till.* throws/,
  },
  {
    name: 'a crash behind a sign-in',
    files: portal(`{${NONE}}`),
    says: /link "Reports" \(after the button "Sign in"\) is used, throws/,
  },
  {
    name: 'an invisible layer over the page',
    files: web('<button onClick={() => alert(1)}>Order</button><div className="fixed inset-0" />'),
    says: /lies over them all/,
  },
];

const SHOP = routes({
  '/': `<button onClick={() => { localStorage.cart = '[{ "name": "Leeks" }]'; setAdded(true); }}>{isAdded ? 'Added' : 'Add to cart'}</button>`,
  '/cart': '<Cart />',
});

const CONTROLS = [
  {
    name: 'a seventh tab that crashes',
    files: web(
      `{['Home', 'Orders', 'People', 'Stock', 'Tills', 'Staff', 'Billing'].map((name) => <button key={name} onClick={() => setTab(name)}>{name}</button>)}<h1>{tab === 'Billing' ? ${NONE} : tab}</h1>`,
      "const [tab, setTab] = useState('Home');",
    ),
    says: /"Billing" is used, throws/,
  },
  {
    name: 'a wizard whose last step crashes',
    files: web(
      `<h1>{step < 3 ? 'Step ' + step : ${NONE}}</h1><button onClick={() => setStep(step + 1)}>Next</button>`,
      'const [step, setStep] = useState(0);',
    ),
    says: /"Next" is used, throws/,
  },
  {
    name: 'a dead button beside a chart',
    files: web('<canvas /><button onClick={() => {}}>Export</button>'),
    says: /"Export" does nothing/,
  },
  {
    name: 'a switch that stays on',
    files: web('<button role="switch" aria-checked>Dark mode</button>'),
    says: /"Dark mode" does nothing/,
  },
  {
    name: 'a cart that crashes once it holds something',
    files: web(
      `<Link to="/cart">Cart</Link>${SHOP}`,
      'const [isAdded, setAdded] = useState(false);',
      "const Cart = () => <h1>Cart {JSON.parse(localStorage.cart ?? '[]').map((item: { price: number }) => item.price.toFixed(2))}</h1>;",
    ),
    says: /link "Cart" \(after the button "Add to cart"\) is used, throws/,
  },
  {
    name: 'a button that throws',
    quick,
    files: shoppingList({ more: `<button onClick={() => alert(${NONE})}>Total</button>` }),
    says: /App\.tsx:\d+: .*button "Total" is used, throws/,
  },
  {
    name: 'a button with no handler',
    files: shoppingList({ more: '<button>Share</button>' }),
    says: /button "Share" does nothing/,
  },
  {
    name: 'a button that only logs',
    files: shoppingList({ more: "<button onClick={() => console.log('export')}>Export</button>" }),
    says: /"Export" does nothing/,
  },
  {
    name: 'a row that cannot be removed',
    files: shoppingList({ remove: 'setItems(items)' }),
    says: /"Remove Leeks" does nothing/,
  },
  {
    name: 'a form that throws once it is filled in',
    files: shoppingList({ add: 'setItems([...items, JSON.parse(text)]);' }),
    says: /"Add" is used, throws/,
  },
  {
    name: 'a crash on an empty list',
    files: shoppingList({ more: '<p>First: {items[0].toUpperCase()}</p>' }),
    says: /is used, throws: .*toUpperCase/,
  },
  {
    name: 'a form with no code',
    files: web('<form><label>Email <input name="email" /></label><button>Join</button></form>'),
    says: /"Join" does nothing/,
  },
  {
    name: 'a field that takes no text',
    files: web('<label>Note <input value="" onChange={() => {}} /></label>'),
    says: /field "Note" does nothing/,
  },
  {
    name: 'a checkbox that stays as it is',
    files: web('<label><input type="checkbox" checked={false} onChange={() => {}} /> Paid</label>'),
    says: /"Paid" does nothing/,
  },
  {
    name: 'a link to nowhere',
    files: web('<a href="/">Soups</a> <a href="#">Pricing</a><h1>Soups</h1>'),
    says: /link "Pricing" does nothing/,
  },
  {
    name: 'a dead button beside a clock',
    quick,
    files: web(
      '<p>{now}</p><button onClick={() => {}}>Lap</button>',
      'const [now, setNow] = useState(0); useEffect(() => { const id = setInterval(() => setNow(Date.now()), 30); return () => clearInterval(id); }, []);',
    ),
    says: /"Lap" does nothing/,
  },
  {
    name: 'a throw in a dialog',
    files: web(
      `<button onClick={() => setOpen(true)}>Book</button>{isOpen && <div role="dialog" aria-label="Booking" className="fixed inset-0 bg-surface"><button onClick={() => setOpen(false)}>Cancel</button><button onClick={() => alert(${NONE})}>Confirm</button></div>}`,
      'const [isOpen, setOpen] = useState(false);',
    ),
    says: /"Confirm" \(after the button "Book"\) is used, throws/,
  },
  {
    name: 'a throw a second after the press',
    files: web(
      `<button onClick={() => { setBusy(true); setTimeout(() => alert(${NONE}), 1000); }}>{isBusy ? 'Saving' : 'Save'}</button>`,
      'const [isBusy, setBusy] = useState(false);',
    ),
    says: /"Save" is used, throws/,
  },
  {
    name: 'a button that hangs',
    files: web('<button onClick={() => { while (Date.now()) {} }}>Solve</button>'),
    says: /"Solve" is used, hangs/,
  },
  {
    name: 'a button that leads to no route',
    files: web(
      `<p>Soups</p>${routes({ '/': `<button onClick={() => go('/chekout')}>Pay</button>`, '/checkout': '<h1>Checkout</h1>' })}`,
      'const go = useNavigate();',
    ),
    says: /"Pay" is used, matches no route/,
  },
  {
    name: 'a list of choices that crashes',
    files: web(
      `<label>Size <select onChange={(event) => setSize(event.target.value)}><option>small</option><option>large</option></select></label><p>{prices[size].toFixed(2)}</p>`,
      "const [size, setSize] = useState('small'); const prices: Record<string, number> = { small: 4 };",
    ),
    says: /field "Size" is used, throws/,
  },
  {
    name: 'a date that cannot be read back',
    files: web(
      '<button onClick={() => { const next = [...walks, new Date()]; localStorage.walks = JSON.stringify(next); setWalks(next); }}>Log a walk</button>{walks.map((at) => <p>{at.getFullYear()}</p>)}',
      "const [walks, setWalks] = useState<Date[]>(JSON.parse(localStorage.walks ?? '[]'));",
    ),
    says: /when it is reloaded .* throws/,
  },
];

const FLOWS = [
  {
    name: 'a drawer that never slides in',
    files: {
      ...web(
        '<button aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>Cart</button><aside className="fixed inset-y-0 right-0 w-80 translate-x-full">Your basket</aside>',
        'const [isOpen, setOpen] = useState(false);',
      ),
      ...flow('cart', ['click', 'Cart'], ['expect', 'Your basket']),
    },
    says: /"Your basket": It does not show/,
  },
  {
    name: 'a list that forgets',
    quick,
    files: { ...shoppingList({ save: '' }), ...ADD_FLOW },
    says: /flow "add" fails\. Step 5, expect "Quinces": It does not show\. The page \/ shows: .*Leeks/,
  },
  {
    name: 'a form that adds the wrong thing',
    files: { ...shoppingList({ add: "setItems([...items, 'undefined']);" }), ...ADD_FLOW },
    says: /flow "add" fails\. Step 3/,
  },
  {
    name: 'a button that removes the wrong row',
    files: {
      ...shoppingList({ remove: 'setItems(items.slice(1))' }),
      ...flow('remove', ['click', 'Remove Oats'], ['expect_no', 'Oats']),
    },
    says: /It is still there/,
  },
  {
    name: 'a feature that has gone',
    files: { ...web('<h1>Larder</h1>'), ...ADD_FLOW },
    says: /Step 1, fill "Item": Nothing matches/,
  },
];

const STYLES_AND_BUILDS = [
  {
    name: "Tailwind 3's directives",
    files: { ...STYLED, 'src/theme.css': '@tailwind base;\n@tailwind components;\n@tailwind utilities;\n' },
    says: /have no effect: .*p-6/,
  },
  {
    name: 'a style sheet that nothing imports',
    files: {
      ...web('<div className="menu"><h1 className="menu-title">Soups</h1><p className="price">4.50</p></div>'),
      'src/menu.css': '.menu { color: teal }',
    },
    says: /have no effect: menu, menu-title, price/,
  },
  {
    name: 'a reset that undoes all spacing',
    files: { ...STYLED, 'src/theme.css': (css) => `${css}\n* { margin: 0; padding: 0 }\n` },
    says: /a stronger rule undoes them: p-6/,
  },
  {
    name: 'a PostCSS config that cannot load',
    files: {
      ...STYLED,
      'postcss.config.js': "export default { plugins: { autoprefixer: {}, 'no-such-plugin': {} } };\n",
    },
    says: /PostCSS/i,
  },
  {
    name: 'a // comment in CSS',
    files: {
      ...web('<h1>Soups</h1>', '', "import './menu.css';"),
      'src/menu.css': 'h1 { color: teal }\n// Prices: in euros.\n.price { color: navy }\n',
    },
    says: /production build fails/,
  },
  {
    name: 'a type error where the build runs tsc',
    quick,
    files: { ...web('<h1>{count}</h1>', "const count: number = 'three';"), ...manifest('tsc && vite build') },
    says: /production build fails.*TS2322/s,
  },
  {
    name: 'an image that only the dev server serves',
    quick,
    files: { ...web('<h1>Soups</h1><img alt="" src="/src/assets/leaf.svg" />'), 'src/assets/leaf.svg': LEAF },
    says: /App\.tsx:5: Only the dev server serves "\/src\/assets\/leaf\.svg"/,
  },
  {
    name: 'such an image, named as the app runs',
    files: {
      ...web(
        `<h1>Soups</h1>{names.map((name) => <img alt="" src={\`/src/assets/\${name}.svg\`} />)}`,
        "const [names] = useState(['leaf']);",
      ),
      'src/assets/leaf.svg': LEAF,
    },
    says: /Only the dev server serves "\/src\/assets\/"/,
  },
  {
    name: 'an image named with public/',
    files: { ...web('<h1>Soups</h1><img alt="" src="/public/leaf.svg" />'), 'public/leaf.svg': LEAF },
    says: /Leave "public" out/,
  },
  {
    name: 'data that only the dev server serves',
    files: {
      ...web(
        '<h1>Soups: {menu}</h1>',
        "const [menu, setMenu] = useState(''); useEffect(() => { fetch('/data/menu.txt').then((reply) => reply.text()).then(setMenu); }, []);",
      ),
      'data/menu.txt': 'Leek',
    },
    says: /Only the dev server serves "\/data\/menu\.txt"/,
  },
  {
    name: 'an API that only the dev server has',
    files: {
      ...web(
        '<h1>Soups: {menu}</h1>',
        "const [menu, setMenu] = useState(''); useEffect(() => { fetch('/api/menu').then((reply) => reply.text()).then(setMenu); }, []);",
      ),
      'vite.config.ts': (config) =>
        config.replace(
          'plugins: [',
          "plugins: [{ name: 'api', configureServer: (server) => void server.middlewares.use('/api/menu', (_, reply) => reply.end('Leek')) }, ",
        ),
    },
    says: /Only the dev server answers \/api\/menu/,
  },
];

const PHONE = [
  {
    name: "a stack's header over an empty screen",
    files: { ...mobile('<Text>Plants</Text>'), 'src/app/tips.tsx': screen('') },
    says: /\/tips.* over an empty screen/,
  },
  {
    name: 'a tab that throws',
    files: mobile('<Text>Plants</Text>', '', screen(`<Text>{${NONE}}</Text>`)),
    says: /ideas\.tsx:4: The page \/ideas.* throws/,
  },
  { name: 'a tab bar under an empty screen', files: mobile(''), says: /over an empty screen/ },
  {
    name: 'a screen that nothing links to, and that throws',
    files: { ...mobile('<Text>Plants</Text>'), 'src/app/settings.tsx': screen(`<Text>{${NONE}}</Text>`) },
    says: /The page \/settings.* throws/,
  },
  {
    name: 'a Pressable that throws',
    files: mobile(`<Pressable onPress={() => alert(${NONE})}><Text>Water</Text></Pressable>`),
    says: /index\.tsx:4: .*"Water" is used, throws/,
  },
  {
    name: 'a TouchableOpacity that does nothing',
    files: mobile('<TouchableOpacity onPress={() => {}}><Text>Water</Text></TouchableOpacity>'),
    says: /"Water" does nothing/,
  },
  {
    name: 'a detail screen that throws',
    files: {
      ...mobile(`<Pressable role="button" onPress={() => router.push('/plant/1')}><Text>Fern</Text></Pressable>`),
      'src/app/plant/[id].tsx': screen(`<Text>{${NONE}}</Text>`),
    },
    says: /\[id\]\.tsx:4: .*"Fern" is used, throws/,
  },
  {
    name: 'a phone list that adds nothing',
    files: { ...phoneList('setItems(items)'), ...ADD_FLOW },
    says: /flow "add" fails\. Step 3/,
  },
  {
    name: 'a picture that is not there',
    files: mobile(`<Text>Plants</Text><Image source={{ uri: '/fern.png' }} style={{ width: 80, height: 80 }} />`),
    says: /fern\.png/,
  },
];

export const BROKEN = [
  ...PAGES,
  ...CONTROLS,
  ...FLOWS,
  ...STYLES_AND_BUILDS,
  ...PHONE.map((app) => ({ ...app, type: 'mobile' })),
];
