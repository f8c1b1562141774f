export { Client } from "@acme/core";
/** Opens the web. */
export function open(): void {}
