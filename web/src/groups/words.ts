import { defineWords } from '../i18n';

export const useGroupWords = defineWords({
  en: {
    join: 'Join the group',
    yourName: 'Your name',
    nameHint: 'The one that your group knows you by.',
    play: 'Play',
    playAs: (name: string) => `Play as ${name}`,
    closed: 'This group has been closed.',
    standings: 'Standings',
    played: 'Played',
    wins: 'Won',
    nobody: 'No match has finished yet.',
  },
  es: {
    join: 'Únete al grupo',
    yourName: 'Tu nombre',
    nameHint: 'Ese por el que te conoce tu grupo.',
    play: 'Jugar',
    playAs: (name) => `Jugar como ${name}`,
    closed: 'Este grupo se ha cerrado.',
    standings: 'Clasificación',
    played: 'Jugadas',
    wins: 'Ganadas',
    nobody: 'Aún no ha terminado ninguna partida.',
  },
});
