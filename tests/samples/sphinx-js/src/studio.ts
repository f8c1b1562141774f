import { Kiln, Spec, Tray } from "@acme/kiln";

/** Holds what is done. */
export class Shelf {}

/**
 * Fires a load.
 * @param where Where to put it.
 * @param specs How to fire it.
 * @param hours How long.
 * @returns Where it ends up.
 */
export async function bake(where: Kiln | Tray, specs: Spec[], hours: number): Promise<Shelf> {
  return new Shelf();
}
