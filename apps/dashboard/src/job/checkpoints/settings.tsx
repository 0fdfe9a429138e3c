import type { CheckpointConfig } from '@millrace/protocol/client';
import type { ReactNode } from 'react';
import { Detail, Details } from '../../common/details.tsx';
import { formatShortDuration } from '../../common/format.ts';
import { Panel } from '../../common/panel.tsx';
import { Path } from '../../common/path.tsx';
import { isOnFlink } from '../../flink/engine.ts';
import { text } from './text.ts';

export function Settings({ config }: { readonly config: CheckpointConfig }): ReactNode {
  const { setting } = text;
  const pause = formatShortDuration(config.min_pause);
  return (
    <Panel title={text.settings}>
      <Details>
        <Detail label={setting.mode}>{text.modes[config.mode]}</Detail>
        <Detail label={setting.interval}>{formatShortDuration(config.interval)}</Detail>
        <Detail label={setting.timeout}>{formatShortDuration(config.timeout)}</Detail>
        <Detail label={setting.pause}>{config.max_concurrent === 1 ? text.oneAtATime(pause) : pause}</Detail>
        {!isOnFlink && (
          <>
            <Detail label={setting.kept}>
              {text.retained(config.retained)}
              {config.externalization.enabled && text.alsoAfterEnd}
            </Detail>
            <Detail label={setting.backend}>{text.backends[config.state_backend]}</Detail>
            <Detail label={setting.restarts}>{text.strategies[config.restart_strategy]}</Detail>
            <Detail label={setting.storage}>
              {config.directory === null ? text.memory : <Path path={config.directory} />}
            </Detail>
          </>
        )}
      </Details>
    </Panel>
  );
}
