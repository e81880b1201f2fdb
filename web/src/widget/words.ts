import { defineWords } from '../i18n';

export const useWidgetWords = defineWords({
  en: {
    tagline: 'Two players, one question. Pick your duel.',
    refusals: {
      UNKNOWN_SITE: 'This game is not available',
      SITE_NOT_OPEN_YET: 'This game has not opened yet',
      SITE_EXPIRED: 'This game has ended',
      WRONG_ORIGIN: 'This game is not allowed on this page',
      MODE_DISABLED: 'That mode is not offered here',
    },
    checkKey: 'Its site has been deleted, or the key in the tag is wrong.',
    addOrigin: (origin: string) => `An admin can add ${origin} to the site's allowed origins.`,
    noOrigin: 'The page must come from a web server, and not from a file or a sandboxed frame.',
    opensOn: (date: string) => `It opens on ${date}.`,
    closedOn: (date: string) => `It closed on ${date}.`,
    otherModes: 'See the modes',
  },
  es: {
    tagline: 'Dos rivales, una pregunta. Elige tu duelo.',
    refusals: {
      UNKNOWN_SITE: 'Este juego no está disponible',
      SITE_NOT_OPEN_YET: 'Este juego aún no ha empezado',
      SITE_EXPIRED: 'Este juego ha terminado',
      WRONG_ORIGIN: 'Este juego no está permitido en esta página',
      MODE_DISABLED: 'Ese modo no está disponible aquí',
    },
    checkKey: 'Su sitio se ha eliminado, o la clave de la etiqueta no es correcta.',
    addOrigin: (origin) => `Quien administra el juego puede añadir ${origin} a los orígenes permitidos.`,
    noOrigin: 'La página debe venir de un servidor web, no de un archivo ni de un marco aislado.',
    opensOn: (date) => `Empieza el ${date}.`,
    closedOn: (date) => `Terminó el ${date}.`,
    otherModes: 'Ver los modos',
  },
});
