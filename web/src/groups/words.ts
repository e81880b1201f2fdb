import { defineWords } from '../i18n';

export const useGroupWords = defineWords({
  en: {
    join: 'Join the group',
    yourName: 'Your name',
    nameHint: 'The one that your group knows you by.',
    play: 'Play',
    playAs: (name: string) => `Play as ${name}`,
    closed: 'This group has been closed.',
    unknown: 'No group has this code. Check it, and type it again.',
    standings: 'Standings',
    played: 'Played',
    wins: 'Won',
    nobody: 'No match has finished yet.',
  },
  es: {
    join: 'Únete al grupo',
    yourName: 'Tu nombre',
    nameHint: 'El nombre por el que te conocen en tu grupo.',
    play: 'Jugar',
    playAs: (name) => `Jugar como ${name}`,
    closed: 'Este grupo se ha cerrado.',
    unknown: 'No hay ningún grupo con este código. Revísalo y vuelve a escribirlo.',
    standings: 'Clasificación',
    played: 'Jugadas',
    wins: 'Ganadas',
    nobody: 'Aún no ha terminado ninguna partida.',
  },
});
