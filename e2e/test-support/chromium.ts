import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { LaunchOptions } from '@playwright/test';

const onPath = (process.env.PATH ?? '')
  .split(delimiter)
  .map((folder) => join(folder, 'chromium'))
  .find((file) => existsSync(file));

/** The browser that `CHROMIUM` names, else `chromium` on the PATH, else the one from `npx playwright install`. */
export const launchOptions: LaunchOptions = {
  executablePath: process.env.CHROMIUM ?? onPath,
  args: ['--disable-gpu', '--disable-quic'],
};
