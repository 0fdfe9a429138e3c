import type { Command } from 'commander';
import { addBuildCommand } from './build.ts';
import { addChangeCommands } from './change.ts';
import { addControlCommands } from './control.ts';
import { addDoctorCommand } from './doctor.ts';
import { addInfoCommands } from './info.ts';
import { addInitCommand } from './init.ts';
import { addInspectCommands } from './inspect.ts';
import { addLogCommands } from './logs.ts';
import { addShutdownCommand } from './shutdown.ts';
import { addStartCommand } from './start.ts';
import { addSubmitCommands } from './submit.ts';

/** All but `run` and `sql`. */
export function addOtherCommands(program: Command): void {
  const groups = {
    'Commands:': [addInitCommand, addBuildCommand, addStartCommand, addShutdownCommand],
    "Change a server's jobs:": [addSubmitCommands, addChangeCommands, addControlCommands],
    "Look at a server's jobs:": [addInfoCommands, addDoctorCommand, addLogCommands, addInspectCommands],
  };
  for (const [heading, adders] of Object.entries(groups)) {
    program.commandsGroup(heading);
    for (const add of adders) add(program);
  }
}
