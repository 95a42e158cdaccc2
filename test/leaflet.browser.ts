// Needs Chromium: on the PATH, or named by CHROMIUM.
import { execSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import express from 'express';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { importMap, openMap } from '../index.js';
import { clientFor, serve } from './support/http.js';
import { SAMPLE, scratchFolder } from './support/scratch.js';

const folderOf = (file) => dirname(createRequire(import.meta.url).resolve(file));
const pageFor = (origin) => `<!doctype html>
  <link rel="icon" href="data:,">
  <link rel="stylesheet" href="leaflet.css"><link rel="stylesheet" href="leaflet-routing-machine.css">
  <script src="leaflet.js"></script><script src="leaflet-routing-machine.js"></script>
  <div id="map" style="height: 700px"></div>
  <script>
    window.control = L.Routing.control({
      router: L.Routing.osrmv1({ serviceUrl: '${origin}/route/v1' }),
      waypoints: [L.latLng(60.1699, 24.9384), L.latLng(60.1756, 24.9502)],
      fitSelectedRoutes: true,
    }).addTo(L.map('map').setView([60.17, 24.94], 15));
    control.on('routesfound', ({ routes }) => (window.found = routes[0]));
  </script>`;

test("Leaflet Routing Machine, on another site's page, draws a route, and another after a closure", async () => {
  const router = openMap((await importMap(SAMPLE, { out: join(scratchFolder(), 'map.db') })).path);
  const { origin } = await serve(router);
  const site = express()
    .get('/', (_, response) => response.send(pageFor(origin)))
    .use(express.static(folderOf('leaflet/dist/leaflet.js')))
    .use(express.static(folderOf('leaflet-routing-machine/dist/leaflet-routing-machine.js')));
  const executablePath = process.env.CHROMIUM ?? String(execSync('command -v chromium')).trim();
  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page
    .on('pageerror', (error) => errors.push(error))
    .on('console', (line) => line.type() === 'error' && errors.push(line.text()));
  await page.goto((await clientFor(site)).origin);

  const points = [
    { lat: 60.1699, lon: 24.9384 },
    { lat: 60.1756, lon: 24.9502 },
  ];
  async function expectDrawn() {
    const { distance, legs } = router.route({ points, steps: true });
    await page.waitForFunction(
      (meters) => Math.abs(globalThis.found?.summary.totalDistance - meters) < 1,
      1000 * distance,
    );
    const rows = page.locator('.leaflet-routing-alt').first().locator('tr');
    expect(await rows.count()).toBe(legs[0].steps.length);
    expect(await rows.nth(1).textContent()).toContain(legs[0].steps[1].name);
    expect(await page.locator('.leaflet-overlay-pane path[stroke="red"]').first().getAttribute('d')).toMatch(
      /^M\d+ \d+(L\d+ \d+){3,}/,
    );
    return distance;
  }
  const open = await expectDrawn();
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
  await router.closures.add({ way: 35435008 });
  await page.evaluate(() => void globalThis.control.route());
  expect(await expectDrawn()).not.toBe(open);
  expect(errors).toEqual([]);
});
