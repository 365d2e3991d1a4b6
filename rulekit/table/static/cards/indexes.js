// What stands for each rank in a card's corner, which is all that shows of it in a hand.

const SHORT = new Map(
  Object.entries({ ace: "A", jack: "J", queen: "Q", king: "K", wild: "W", joker: "Jk" }),
);

const isBrief = (rank) =>
  !SHORT.has(rank.toLowerCase()) && ([...rank].length <= 3 || /^\d+$/.test(rank));

/** Ways to shorten a rank, the best first. */
function* shortenings(rank) {
  const words = rank.split("_").filter(Boolean);
  const [first, second, ...rest] = words.join("");
  const start = `${first?.toUpperCase() ?? ""}${second ?? ""}`;
  if (SHORT.has(rank.toLowerCase())) yield SHORT.get(rank.toLowerCase());
  if (words.length === 2)
    yield words.map((word) => word.match(/^\d+|./u)[0].toUpperCase()).join("");
  for (const letter of [...rest.slice(0, 1), ...rest.toReversed()]) yield start + letter;
  for (let number = 2; ; number++) yield start + number;
}

/** The index of each rank. No two are alike. */
export function rankIndexes(ranks) {
  const taken = new Set(ranks.filter(isBrief));
  const shorten = (rank) => {
    for (const index of shortenings(rank)) {
      if (taken.has(index)) continue;
      taken.add(index);
      return index;
    }
  };
  return new Map([...new Set(ranks)].map((rank) => [rank, isBrief(rank) ? rank : shorten(rank)]));
}
