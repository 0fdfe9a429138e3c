// Ends the job's process when its launcher is gone. It has a thread of its own, as any other may be in an endless loop.

import { Socket } from 'node:net';
import { lifelineFd } from '../messages.ts';

const die = (): void => void process.kill(process.pid, 'SIGKILL');

new Socket({ fd: lifelineFd, writable: false }).on('close', die).on('error', die).resume();
