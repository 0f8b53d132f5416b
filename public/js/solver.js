// Runs the CPU engine's solver that this worker is named after. src/web/host/line.rs is the other end.
// The first message is a state. Each later one is a batch of orders, and is answered with the state after them.

/** @typedef {{ serve(orders: Uint8Array): Uint8Array }} Solver */

/** @type {Promise<{ default(): Promise<unknown>, Solver: new (state: Uint8Array) => Solver }>} */
const fetching = import(new URL(`solver-${self.name}.js`, import.meta.url).href);
const starting = fetching.then((crate) => crate.default().then(() => crate));

/** @type {Solver | undefined} */
let solver;

onmessage = (/** @type {MessageEvent<[Uint8Array]>} */ { data: [input] }) =>
  starting
    .then(({ Solver }) => {
      if (!solver) return void (solver = new Solver(input));
      const state = solver.serve(input);
      postMessage(state, { transfer: [state.buffer] });
    })
    .catch(reportError);
