import { readdirSync, readlinkSync } from 'node:fs';

/** The temporary files that this process has open. They have no name, so only Linux can list them. */
export function openSpillFiles(): string[] {
  return readdirSync('/proc/self/fd')
    .flatMap((descriptor) => {
      try {
        return readlinkSync(`/proc/self/fd/${descriptor}`);
      } catch {
        return [];
      }
    })
    .filter((target) => target.includes('millrace-spill-'));
}
