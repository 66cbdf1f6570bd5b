import { afterAll, expect, it } from 'vitest';
import { structureOf } from '../../../engine/graph/structure.ts';
import { Backstage } from '../../../workers/render/backstage/backstage.ts';
import { builtIns, effectShader, flatShader, lookOf } from '../../support/looks.ts';

const backstage = new Backstage({ software: true });
afterAll(() => backstage.close());

const { blur, trails } = builtIns('effects');
const broken = effectShader('void main() { gl_FragColor = IMG_THIS_PIXEL(inputImage) * missing; }');

async function compile(...effects) {
  const structure = structureOf(lookOf(flatShader('1, 0, 0, 1'), effects));
  const { graph, omissions } = await backstage.run('compile', structure, { width: 9, height: 5 });
  return [graph.passes.length, ...omissions];
}

it('leaves a broken shader out of a look of several programs, whichever thread meets it', async () => {
  const withoutIt = [4, expect.stringContaining('missing')];
  expect(await compile(blur, trails)).toEqual([4]);
  expect(await compile(broken, blur, trails)).toEqual(withoutIt);
  expect(await compile(blur, broken, trails)).toEqual(withoutIt);
  expect(await compile(blur, trails, broken)).toEqual(withoutIt);
  expect(await compile(trails, blur)).toEqual([4]);
});
