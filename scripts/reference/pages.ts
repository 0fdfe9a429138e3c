import { apiPage } from './api.ts';
import { commandsPage } from './commands.ts';
import { routesPage } from './routes.ts';
import { settingsPage } from './settings.ts';

/** What makes each generated page of the manual, by its path. */
export const REFERENCE: Readonly<Record<string, () => string>> = {
  'docs/reference/api.md': apiPage,
  'docs/reference/commands.md': commandsPage,
  'docs/reference/routes.md': routesPage,
  'docs/reference/settings.md': settingsPage,
};
