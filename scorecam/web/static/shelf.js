// The nights that History shows. A server has just the one in its folder. The static site replaces this file with its own.
import { call } from "./api.js";
import { t } from "./words.js";

export function start() {}

/** Resolves to the `nights`, the latest first. Each has its `id`, and what the route `night/plays` gives. */
export const loadShelf = async () => ({ nights: [{ id: 0, isCurrent: true, ...(await call("GET", "night/plays")) }] });

/** Resolves to the `names` to offer, and the `lastCount` of players in a play, if known. */
export const knownPlayers = async (night) => ({ names: night.players, lastCount: night.players.length > 1 ? night.players.length : null });

/** Resolves to the time of a new play. */
export const openTonight = async () => Date.now();

export const isNightOver = async () => false;
export const newNightButton = () => null;
export const nightNote = () => t("Tonight");
export const nightButtons = () => null;
export const openNight = async () => {};
export const aboveHistory = () => null;
export const belowHistory = () => null;
