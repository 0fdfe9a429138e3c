import { ActionIcon, Burger, Group, useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { Eye, Languages, LogOut, Moon, Network, Sun, Unplug, Wifi, type LucideIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link, NavLink } from 'react-router';
import { language, LANGUAGES, switchLanguage } from '../common/language.ts';
import { Tag } from '../common/tag.tsx';
import { isOnFlink } from '../flink/engine.ts';
import { useConnectionState, useIsReadOnly } from '../live/hooks.ts';
import { switchToken, token } from '../live/token.ts';
import logo from './logo.svg';
import classes from './shell.module.css';
import { text } from './text.ts';

const pages = Object.entries(text.pages).filter(([path]) => !isOnFlink || path !== '/sql');
const otherLanguage = language === 'en' ? 'zh' : 'en';

export function TopBar(): ReactNode {
  const connection = useConnectionState();
  const isReadOnly = useIsReadOnly();
  const [isMenuOpen, setMenuOpen] = useState(false);
  const { setColorScheme } = useMantineColorScheme();
  const otherTheme = useComputedColorScheme() === 'dark' ? 'light' : 'dark';
  return (
    <>
      <Burger
        size="sm"
        hiddenFrom="md"
        opened={isMenuOpen}
        aria-label={text.menu}
        aria-expanded={isMenuOpen}
        onClick={() => setMenuOpen(!isMenuOpen)}
      />
      <Link to="/" className={classes.brand} aria-label="millrace">
        <img src={logo} alt="" width={26} height={26} />
        <span className="mantine-visible-from-xs">millrace</span>
      </Link>
      <nav className={classes.links} data-open={isMenuOpen} aria-label={text.mainMenu}>
        {pages.map(([path, title]) => (
          <NavLink key={path} to={path} onClick={() => setMenuOpen(false)}>
            {title}
          </NavLink>
        ))}
      </nav>
      <Group gap="xs" wrap="nowrap" ml="auto" role="status">
        {isOnFlink && <Tag tone="neutral" icon={Network} label="Flink" />}
        {isReadOnly && <Tag tone="neutral" icon={Eye} label={text.readOnly} />}
        {connection === 'open' && <Tag tone="good" icon={Wifi} label={text.live} />}
        {connection === 'lost' && <Tag tone="bad" icon={Unplug} label={text.offline} />}
      </Group>
      <BarButton icon={Languages} label={LANGUAGES[otherLanguage]} onClick={() => switchLanguage(otherLanguage)} />
      <BarButton
        icon={otherTheme === 'dark' ? Moon : Sun}
        label={text.switchTheme[otherTheme]}
        onClick={() => setColorScheme(otherTheme)}
      />
      {token !== undefined && <BarButton icon={LogOut} label={text.signOut} onClick={() => switchToken(undefined)} />}
    </>
  );
}

interface BarButtonProps {
  readonly icon: LucideIcon;
  readonly label: string;
  readonly onClick: () => void;
}

function BarButton({ icon: Icon, label, onClick }: BarButtonProps): ReactNode {
  return (
    <ActionIcon variant="default" size="lg" aria-label={label} title={label} onClick={onClick}>
      <Icon size={16} />
    </ActionIcon>
  );
}
