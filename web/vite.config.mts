import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

const SERVER = 'http://127.0.0.1:2567';

export default defineConfig({
  plugins: [react()],
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    // The content policy allows no data: fonts.
    assetsInlineLimit: 0,
    rolldownOptions: {
      input: ['index.html', 'widget.html'],
      // It changes seldom, so browsers keep it across upgrades.
      output: { codeSplitting: { groups: [{ name: 'colyseus', test: /colyseus/ }] } },
    },
  },
  server: {
    proxy: {
      '^/(api|monitor|docs|openapi\\.json)(/|$)': SERVER,
      // A room's socket is /processId/roomId?sessionId=…
      '^/[^/]+/[^/]+\\?sessionId=': { target: SERVER, ws: true },
    },
  },
});
