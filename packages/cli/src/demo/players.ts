import type { Score } from "@laurel/client";

export interface Bot {
  userId: string;
  nickname: string;
  level: number;
  city: string;
  country: string;
  clan: string;
}

const MOODS = [
  "Brisk",
  "Clever",
  "Dizzy",
  "Fuzzy",
  "Gentle",
  "Jolly",
  "Lucky",
  "Mighty",
  "Nimble",
  "Rusty",
  "Sleepy",
  "Witty",
];
const ANIMALS = [
  "Badger",
  "Crane",
  "Gecko",
  "Heron",
  "Koala",
  "Lemur",
  "Lynx",
  "Newt",
  "Otter",
  "Panda",
  "Puffin",
  "Yak",
];
const HOMES = [
  { city: "Lagos", country: "NG" },
  { city: "Lima", country: "PE" },
  { city: "Lyon", country: "FR" },
  { city: "Osaka", country: "JP" },
  { city: "Oslo", country: "NO" },
  { city: "Pune", country: "IN" },
  { city: "Toronto", country: "CA" },
];
export const CLANS = ["Comets", "Embers", "Glaciers", "Thistles", "Tides"];
const MAX_LEVEL = 30;

/** The same players on every run, so that their history goes on. */
export const BOTS: Bot[] = MOODS.flatMap((mood) =>
  ANIMALS.map((animal) => `${mood} ${animal}`),
).map((name, index) => ({
  userId: `bot-${index + 1}`,
  nickname: `${name} Bot`,
  // Stepping by a prime spreads levels evenly over the names.
  level: 1 + ((index * 17) % MAX_LEVEL),
  ...HOMES[index % HOMES.length]!,
  clan: CLANS[Math.floor(index / 3) % CLANS.length]!.toLowerCase(),
}));

/** One game by a random player. Level helps, and luck still decides. */
export function playGame(): Score {
  const { userId, level, city, country, clan } = BOTS[Math.floor(Math.random() * BOTS.length)]!;
  const luck = Math.random() + Math.random() + Math.random();

  return {
    user_id: userId,
    score: Math.round(level * 80 + luck * 2500),
    attributes: { level, city, country, clan },
  };
}
