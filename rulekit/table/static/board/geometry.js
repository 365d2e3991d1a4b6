// Where the cards of a zone lie. All lengths are in card widths.

const HEIGHT = 1.4;
const COLUMN_ROOM = 4.6;
const TWIN_STEP = 0.26;

/** The step between `count` cards: `wanted`, or less if they would not fit in `room`. */
const stepFor = (count, wanted, room) =>
  count < 2 ? 0 : Math.min(wanted, (room - 1) / (count - 1));

function stack(faces) {
  const thickness = Math.min(0.07, faces.length * 0.004);
  const rise = (index) => (-thickness * index) / Math.max(1, faces.length - 1);
  const every = Math.ceil(faces.length / 4);
  const buried = (index) => index % every !== 0 && index < faces.length - 2;
  const places = faces.map((_, index) => ({
    x: rise(index),
    y: rise(index),
    buried: buried(index),
  }));
  return { places, width: 1, height: HEIGHT };
}

function pile(faces, { least, shows }) {
  const first = Math.max(0, faces.length - shows);
  const places = faces.map((_, index) => ({
    x: Math.max(0, index - first) * 0.3,
    y: 0,
    turn: index < first ? ((index * 7) % 11) - 5 : 0,
    buried: index < first - 3,
  }));
  return { places, width: 0.7 + 0.3 * Math.min(shows, least || 1), height: HEIGHT };
}

function row(faces, { room, least, centred }) {
  const step = stepFor(faces.length, 1.08, room);
  const width = Math.min(room, 1 + 1.08 * (Math.max(faces.length, Math.min(least, 4), 1) - 1));
  const margin = centred ? (width - 1 - step * (faces.length - 1)) / 2 : 0;
  return {
    places: faces.map((_, index) => ({ x: margin + index * step, y: 0 })),
    width,
    height: HEIGHT,
  };
}

/** A hand too large for its indexes to show is held in `tiers`, if their steps are given. */
function fan(faces, { room, tiers, wanted, steady, least }) {
  const inner = room - 0.3;
  const perTier = tiers ? Math.max(2, Math.floor((inner - 1) / tiers.x) + 1) : Infinity;
  const lines = Math.max(1, Math.ceil(faces.length / perTier));
  const drop = tiers?.y ?? 0;
  const across = Math.ceil(faces.length / lines);
  const step = stepFor(across, wanted, inner);
  const width = steady ? room : Math.min(room, 1.3 + wanted * Math.max(0, least - 1));
  const bend = Math.min(8, (across - 1) * 2.2) / lines;
  const places = faces.map((_, index) => {
    const [line, place] = [Math.floor(index / across), index % across];
    const offset = place - (Math.min(across, faces.length - line * across) - 1) / 2;
    const side = across < 2 ? 0 : offset / ((across - 1) / 2);
    return {
      x: (width - 1) / 2 + offset * step,
      y: line * drop + side * side * bend * 0.018,
      turn: side * bend,
    };
  });
  return { places, width, height: HEIGHT + 0.2 + (lines - 1) * drop };
}

/** A fan whose words must all show. Only twins overlap, and a row that is full starts another. */
function abreast(faces, { room }) {
  const rows = [];
  faces.forEach((face, index) => {
    const x = rows.at(-1)?.at(-1) + (face === faces[index - 1] ? TWIN_STEP : 1.04);
    if (x + 1 <= room) rows.at(-1).push(x);
    else rows.push([0]);
  });
  const width = Math.max(1, ...rows.map((row) => row.at(-1) + 1));
  const places = rows.flatMap((row, line) =>
    row.map((x, place) => ({
      x: x + (width - row.at(-1) - 1) / 2,
      y: line * (HEIGHT + 0.08),
      twin: row[place + 1] < x + 1,
    })),
  );
  return { places, width, height: Math.max(1, rows.length) * (HEIGHT + 0.08) };
}

function column(faces, { start, tall }) {
  const steps = faces.map((face) => (face === null ? 0.14 : 0.42) * (tall ? 1.3 : 1));
  const needed = steps.slice(0, -1).reduce((sum, step) => sum + step, 0);
  const squeeze = Math.max(
    0.6,
    Math.min(1, (COLUMN_ROOM * (tall ? 1.6 : 1) - HEIGHT - start) / (needed || 1)),
  );
  let end = start;
  const places = steps.map((step) => ({ x: 0, y: (end += step * squeeze) - step * squeeze }));
  return { places, width: 1, height: (places.at(-1)?.y ?? 0) + HEIGHT, end };
}

/** A heap that is being looked through: the face-down cards stay stacked, and the rest lie in a row. */
function searched(faces, space) {
  const apart = faces.map((face, index) => face !== null || faces[index - 1] !== null);
  const { places, width, height } = row(apart.filter(Boolean), { ...space, least: 1 });
  let column = -1;
  return {
    places: apart.map((begins) => (begins ? places[++column] : { buried: true })),
    width,
    height,
  };
}

const LAYOUTS = { searched, stack, aside: stack, pile, row, fan, abreast, column };

/** `{places, width, height}` for `faces`, bottom first. A column also says where it would go on. */
export const arrange = (layout, faces, space) => LAYOUTS[layout](faces, space);
