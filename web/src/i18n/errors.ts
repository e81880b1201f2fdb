import { Refusal, type ErrorCode } from '../../../src/protocol/errors';
import { defineWords } from '.';

interface ErrorWords {
  codes: Record<ErrorCode, string>;
  reasons: Record<string, string>;
  wait: (seconds: number) => string;
}

const REASONS_EN = {
  OFFLINE: 'The server cannot be reached. Check your connection.',
  IN_MATCH: 'You are in a match. Finish it first.',
  ROOM_FULL: 'That room already has two players.',
  SERVER_FULL: 'The server is full. Try again in a moment.',
  GROUP_CLOSED: 'This group has been closed.',
  NO_QUESTIONS: 'There are no questions for that yet.',
  NAME_TAKEN: 'That name is taken.',
  EMAIL_TAKEN: 'That email already has an account.',
  BAD_NAME: 'That name cannot be used. Try 2 to 30 letters or digits.',
  WRONG_PASSWORD: 'The name or password is wrong.',
  BANNED: 'This account has been banned.',
  LAST_ADMIN: 'This is the only admin. Make someone else an admin first.',
  TOO_MANY_BOTS: 'You have as many bots as an account can have. Delete one first.',
};

const REASONS_ES: typeof REASONS_EN = {
  OFFLINE: 'No hay conexión con el servidor. Comprueba tu red.',
  IN_MATCH: 'Estás en una partida. Termínala primero.',
  ROOM_FULL: 'Esa sala ya tiene dos jugadores.',
  SERVER_FULL: 'El servidor está lleno. Prueba dentro de un momento.',
  GROUP_CLOSED: 'Este grupo se ha cerrado.',
  NO_QUESTIONS: 'Aún no hay preguntas para eso.',
  NAME_TAKEN: 'Ese nombre ya está en uso.',
  EMAIL_TAKEN: 'Ese correo ya tiene una cuenta.',
  BAD_NAME: 'Ese nombre no se puede usar. Debe tener de 2 a 30 letras o cifras.',
  WRONG_PASSWORD: 'El nombre o la contraseña no son correctos.',
  BANNED: 'Esta cuenta está bloqueada.',
  LAST_ADMIN: 'Es la única cuenta de administración. Nombra antes otra.',
  TOO_MANY_BOTS: 'Ya tienes el máximo de bots. Elimina uno primero.',
};

const useErrorWords = defineWords<ErrorWords>({
  en: {
    reasons: REASONS_EN,
    codes: {
      VALIDATION_ERROR: 'That was not accepted. Check what you typed.',
      UNAUTHORIZED: 'Your session has ended. Sign in again.',
      FORBIDDEN: 'You are not allowed to do that.',
      NOT_FOUND: 'That does not exist, or no longer does.',
      CONFLICT: 'That cannot be done right now.',
      WRONG_PHASE: 'No question is open right now.',
      ROUND_CLOSED: 'Too late: the round had closed.',
      ALREADY_ANSWERED: 'You had already answered.',
      PAYLOAD_TOO_LARGE: 'That is too large.',
      TOO_MANY_REQUESTS: 'Too many tries. Wait a moment.',
      INTERNAL_ERROR: 'Something went wrong. Try again.',
      UNAVAILABLE: 'The server is busy. Try again in a moment.',
    },
    wait: (seconds) => `Too many tries. Wait ${seconds} s.`,
  },
  es: {
    reasons: REASONS_ES,
    codes: {
      VALIDATION_ERROR: 'No se ha aceptado. Revisa lo que has escrito.',
      UNAUTHORIZED: 'Tu sesión ha terminado. Vuelve a entrar.',
      FORBIDDEN: 'No tienes permiso para hacer eso.',
      NOT_FOUND: 'No se ha encontrado. Puede que se haya eliminado.',
      CONFLICT: 'Ahora mismo no se puede hacer.',
      WRONG_PHASE: 'Ahora no hay ninguna pregunta abierta.',
      ROUND_CLOSED: 'Demasiado tarde: la ronda ya se había cerrado.',
      ALREADY_ANSWERED: 'Ya habías respondido.',
      PAYLOAD_TOO_LARGE: 'Es demasiado grande.',
      TOO_MANY_REQUESTS: 'Demasiados intentos. Espera un momento.',
      INTERNAL_ERROR: 'Algo ha fallado. Inténtalo de nuevo.',
      UNAVAILABLE: 'El servidor está ocupado. Prueba dentro de un momento.',
    },
    wait: (seconds) => `Demasiados intentos. Espera ${seconds} s.`,
  },
});

/** Says a failure in the player's language. The server's own `message` is English, and for programmers. */
export function useErrorText(): (error: unknown) => string {
  const { codes, reasons, wait } = useErrorWords();
  return (error) => {
    if (!(error instanceof Refusal)) return codes.INTERNAL_ERROR;
    const { error: code, reason = '', retryAfterSeconds } = error.body;
    if (code === 'TOO_MANY_REQUESTS' && retryAfterSeconds) return wait(retryAfterSeconds);
    return reasons[reason] ?? codes[code];
  };
}
