// The reference: a toy game of four on boardgame.io, with its disk store. Usage: node server.js PORT FOLDER

const { FlatFile, Server } = require("boardgame.io/server");

const [port, folder] = process.argv.slice(2);

const peek = {
  name: "peek",
  disableUndo: true,
  turn: { minMoves: 1, maxMoves: 1 },
  setup: () => ({ ring: [0, 1, 2, 3, 4, 5], open: {}, totals: [0, 0, 0, 0] }),
  moves: {
    look: ({ G, playerID }, space) => {
      G.open[playerID] = space;
      G.totals[playerID] += G.ring[space];
    },
  },
  playerView: ({ G, playerID }) => ({
    totals: G.totals,
    ring: G.ring.map((colour, space) => (space === G.open[playerID] ? colour : null)),
  }),
};

const server = Server({ games: [peek], origins: [], db: new FlatFile({ dir: folder }) });
server.run({ port: { host: "127.0.0.1", port: Number(port) } });
