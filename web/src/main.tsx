import './styles/index.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { session } from './api';
import { seat } from './play/seat';
import { App } from './shell/App';

/** Matches are played at these addresses. A second tab on any other must not take the seat from the first. */
const PLAY_PATHS = /^\/($|g\/)/;

if (PLAY_PATHS.test(location.pathname)) void seat.resume();
void session.catchUp();

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
