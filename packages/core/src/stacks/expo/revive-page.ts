/**
 * A script for the page of a mobile preview. Expo's client never reconnects, so without it an open page would stop
 * updating at each restart, and one that was opened while the app did not compile would stay blank.
 */
export const REVIVE_PAGE: string = `
(function watchServer(wasLost) {
  const socket = new WebSocket(location.origin.replace("http", "ws") + "/hot");
  // A proxy may close a silent connection.
  const pulse = setInterval(() => socket.readyState === 1 && socket.send('{"type":"heartbeat"}'), 20000);
  socket.onopen = () => wasLost && location.reload();
  socket.onclose = () => {
    clearInterval(pulse);
    setTimeout(watchServer, 1000, true);
  };
})(false);

addEventListener("error", async ({ target }) => {
  if (!(target instanceof HTMLScriptElement) || !target.src.startsWith(location.origin) || !target.src.includes(".bundle?")) return;
  do await new Promise((wake) => setTimeout(wake, 3000));
  while (!(await fetch(target.src).then(({ ok }) => ok, () => false)));
  location.reload();
}, true);`;
