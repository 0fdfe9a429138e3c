import { ActionIcon, UnstyledButton } from '@mantine/core';
import type { SqlTable } from '@millrace/protocol/client';
import { ChevronDown, ChevronRight, Database, Eye, SquareFunction, Table2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import classes from './catalog.module.css';
import { quoterOf } from './quoting.ts';
import { text } from './text.ts';
import type { Names } from './use-names.ts';

/** With more tables than this, a database shows them closed. */
const FEW_TABLES = 3;

interface CatalogProps {
  readonly names: Names;
  readonly onInsert: (name: string) => void;
}

export function Catalog({ names: { catalogs, current, completions }, onInsert }: CatalogProps): ReactNode {
  const quote = quoterOf(completions);
  const insert = (...path: string[]): void => onInsert(path.map(quote).join('.'));
  const all = catalogs.flatMap(({ name, databases }) => databases.map((database) => ({ catalog: name, ...database })));
  return (
    <ul className={classes.tree}>
      {all.map(({ catalog, name: database, tables, functions }) => {
        const isCurrent = catalog === current.catalog && database === current.database;
        const path = catalog === current.catalog ? [database] : [catalog, database];
        const prefix = isCurrent ? [] : path;
        return (
          <Entry
            key={JSON.stringify([catalog, database])}
            icon={<Database size={14} />}
            name={path.join('.')}
            detail={isCurrent && all.length > 1 ? text.current : undefined}
            startsOpen={isCurrent}
            onClick={() => insert(...path)}
          >
            {tables.length + functions.length === 0 && <li className={classes.nothing}>{text.noTables}</li>}
            {tables.map((table) => (
              <Entry
                key={table.name}
                icon={table.kind === 'view' ? <Eye size={14} /> : <Table2 size={14} />}
                name={table.name}
                detail={detailOf(table)}
                startsOpen={tables.length <= FEW_TABLES}
                onClick={() => insert(...prefix, table.name)}
              >
                {table.columns.map(({ name, type }) => (
                  <Entry key={name} name={name} detail={type} onClick={() => insert(name)} />
                ))}
              </Entry>
            ))}
            {functions.map((name) => (
              <Entry
                key={name}
                icon={<SquareFunction size={14} />}
                name={name}
                onClick={() => insert(...prefix, name)}
              />
            ))}
          </Entry>
        );
      })}
    </ul>
  );
}

function detailOf({ kind, connector, isTemporary }: SqlTable): string {
  return [connector ?? text.objects[kind], ...(isTemporary ? [text.temporary] : [])].join(', ');
}

interface EntryProps {
  readonly icon?: ReactNode;
  readonly name: string;
  readonly detail?: string;
  readonly startsOpen?: boolean;
  readonly onClick: () => void;
  readonly children?: ReactNode;
}

function Entry({ icon, name, detail, startsOpen = false, onClick, children }: EntryProps): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <li>
      <div className={classes.entry}>
        {children && (
          <ActionIcon
            variant="subtle"
            color="gray"
            size={24}
            aria-label={text.contentsOf(name)}
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          >
            {isOpen ? <ChevronDown size={14} /> : <ChevronRight size={14} />}
          </ActionIcon>
        )}
        <UnstyledButton className={classes.name} title={text.insert(name, detail)} onClick={onClick}>
          {icon}
          <span>{name}</span> <small>{detail}</small>
        </UnstyledButton>
      </div>
      {children && isOpen && <ul>{children}</ul>}
    </li>
  );
}
