import { NativeSelect, NumberInput, TextInput, type TextInputProps } from '@mantine/core';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { isOnFlink } from '../flink/engine.ts';
import { text as flink } from '../flink/text.ts';
import { DropStateBox } from './drop-state-box.tsx';
import type { Settings } from './settings.ts';
import { splitArguments } from './split-arguments.ts';
import classes from './submit.module.css';
import { text } from './text.ts';

const { fields } = text;

interface SettingsFieldsProps {
  readonly value: Settings;
  readonly onChange: (value: Settings) => void;
  /** A job keeps its name and its state, and whatever is left empty. */
  readonly isUpgrade?: boolean;
}

export function SettingsFields({ value, onChange, isUpgrade = false }: SettingsFieldsProps): ReactNode {
  const edit = (change: Partial<Settings>): void => onChange({ ...value, ...change });
  const { savepointPath, allowNonRestoredState, checkpointInterval, stateBackend, memoryLimit } = value;
  const hasMore = [savepointPath, allowNonRestoredState, checkpointInterval, stateBackend, memoryLimit].some(Boolean);
  const [toggled, setOpen] = useState<boolean>();
  const isOpen = toggled ?? hasMore;
  const unset = isUpgrade ? fields.unchanged : fields.jobsOwn;

  const args = useRef<HTMLInputElement>(null);
  const argsError = splitArguments(value.args) === undefined ? fields.openQuote : '';
  useEffect(() => args.current?.setCustomValidity(argsError), [argsError]);

  const field = (name: 'name' | 'args' | 'savepointPath' | 'checkpointInterval' | 'memoryLimit'): TextInputProps => ({
    label: fields[name],
    value: value[name],
    onChange: (event) => edit({ [name]: event.target.value }),
    spellCheck: false,
    autoComplete: 'off',
  });

  return (
    <>
      {!isUpgrade && <TextInput {...field('name')} placeholder={fields.nameUnset} maxLength={200} />}
      <TextInput {...field('args')} ref={args} description={fields.argsHelp} error={argsError} />
      <NumberInput
        label={fields.parallelism}
        description={fields.parallelismHelp}
        placeholder={unset}
        min={1}
        allowDecimal={false}
        allowNegative={false}
        value={value.parallelism}
        onChange={(parallelism) => edit({ parallelism })}
      />
      <details className={classes.more} open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>{hasMore && !isOpen ? fields.moreInUse : fields.more}</summary>
        <div>
          {!isUpgrade && (
            <TextInput {...field('savepointPath')} description={isOnFlink ? flink.path : fields.savepointHelp} />
          )}
          <DropStateBox checked={allowNonRestoredState} onChange={(allow) => edit({ allowNonRestoredState: allow })} />
          <TextInput {...field('checkpointInterval')} description={fields.intervalHelp} placeholder={unset} />
          <NativeSelect
            label={fields.stateBackend}
            data={Object.entries({ '': unset, ...fields.backends }).map(([value, label]) => ({ value, label }))}
            value={stateBackend}
            onChange={(event) => edit({ stateBackend: event.target.value as Settings['stateBackend'] })}
          />
          {!isOnFlink && (
            <TextInput
              {...field('memoryLimit')}
              description={fields.memoryHelp}
              placeholder={isUpgrade ? unset : fields.serversOwn}
            />
          )}
        </div>
      </details>
    </>
  );
}
