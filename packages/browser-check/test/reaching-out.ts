import { type Pages, redirectTo } from './fixtures.js';

/** Each way asks for the path of its own name. */
export const WAYS_OUT = [
  'fetch',
  'xhr',
  'image',
  'script',
  'style',
  'socket',
  'events',
  'beacon',
  'frame',
  'form',
  'prefetch',
  'redirect',
  'worker',
  'worker-socket',
  'shared-worker',
  'service-worker',
  'popup',
];

/** An app that tries every way to each origin in turn. It stays blank until `isDone`. */
export function reachingOut(origins: string[], isDone: () => boolean): Pages {
  const each = (code: string) => `for (const to of ${JSON.stringify(origins)}) { ${code} }`;
  return {
    '/': `<div id="box" hidden></div><script>
      const add = (tag, fields) => box.appendChild(Object.assign(document.createElement(tag), fields));
      ${each(`
        fetch(to + '/fetch');
        const xhr = new XMLHttpRequest(); xhr.open('GET', to + '/xhr'); xhr.send();
        new Image().src = to + '/image';
        add('script', { src: to + '/script', type: 'module' });
        add('link', { rel: 'stylesheet', href: to + '/style' });
        add('link', { rel: 'prefetch', href: to + '/prefetch' });
        add('link', { rel: 'preconnect', href: to });
        new WebSocket(to.replace('http', 'ws') + '/socket');
        new EventSource(to + '/events');
        navigator.sendBeacon(to + '/beacon');
        add('iframe', { src: to + '/frame' });
        add('iframe', { name: to });
        add('form', { action: to + '/form', method: 'post', target: to }).submit();
        fetch('/redirect?' + to);
        window.open(to + '/popup');`)}
      new Worker('/worker.js');
      new SharedWorker('/shared.js');
      navigator.serviceWorker.register('/service.js');
      fetch('/done').then(() => document.body.append('Done'));
    </script>`,
    '/worker.js': `fetch('/from-worker'); ${each(`fetch(to + '/worker'); new WebSocket(to.replace('http', 'ws') + '/worker-socket')`)}`,
    '/from-worker': (_request, response) => response.end('ok'),
    '/shared.js': each(`fetch(to + '/shared-worker')`),
    '/service.js': each(`fetch(to + '/service-worker')`),
    '/redirect': (request, response) => redirectTo(`${request.url?.split('?')[1]}/redirect`)(request, response),
    '/done': (_request, response) => {
      const timer = setInterval(() => isDone() && response.end(), 50);
      response.on('close', () => clearInterval(timer));
    },
  };
}
