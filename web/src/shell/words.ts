import { defineWords } from '../i18n';

export const useShellWords = defineWords({
  en: {
    menu: 'Main menu',
    play: 'Play',
    rankings: 'Rankings',
    profile: 'Profile',
    admin: 'Admin',
    switchTheme: 'Switch between light and dark',
    otherLang: 'Español',
    notFound: 'Nothing here',
    notFoundText: 'This page does not exist.',
    crashed: 'This page could not be shown',
    reload: 'Reload',
    signedOut: 'Your session ended, so you are playing as a guest.',
    signIn: 'Sign in',
  },
  es: {
    menu: 'Menú principal',
    play: 'Jugar',
    rankings: 'Clasificación',
    profile: 'Perfil',
    admin: 'Gestión',
    switchTheme: 'Cambiar entre claro y oscuro',
    otherLang: 'English',
    notFound: 'Aquí no hay nada',
    notFoundText: 'Esta página no existe.',
    crashed: 'No se ha podido mostrar esta página',
    reload: 'Recargar',
    signedOut: 'Tu sesión ha terminado y ahora juegas sin cuenta.',
    signIn: 'Entrar',
  },
});
