import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LOSSLESS, makeClip } from '../support/clips.ts';
import { qxf, rgbPresets, zipOf } from '../support/fixture-files.ts';
import { flatShader } from '../support/wall.ts';

const GDTF = zipOf({
  'description.xml': `<GDTF><FixtureType Name="Spot" Manufacturer="Acme"><Geometries><Beam Name="Lens"/></Geometries>
    <DMXModes><DMXMode Name="Basic" Geometry="Lens"><DMXChannels>
    <DMXChannel Offset="1" Geometry="Lens"><LogicalChannel Attribute="Dimmer"/></DMXChannel>
    </DMXChannels></DMXMode></DMXModes></FixtureType></GDTF>`,
});

const FILES = {
  'waves.fs': flatShader('fract(TIME), 0.0, 1.0'),
  'shaders/red.fs': flatShader('1.0, 0.0, 0.0'),
  'spot.gdtf': GDTF,
  'Fixtures/par.qxf': qxf(rgbPresets(), { model: 'Par' }),
  'library.zip': zipOf({ 'wash.qxf': qxf(rgbPresets(), { model: 'Wash' }) }),
  'stage.mvr': zipOf({
    'Spot.gdtf': GDTF,
    'GeneralSceneDescription.xml': `<GeneralSceneDescription><Scene><Layers><Layer><ChildList><Fixture name="Key">
      <GDTFSpec>Spot.gdtf</GDTFSpec><GDTFMode>Basic</GDTFMode><Addresses><Address>1</Address></Addresses>
      </Fixture></ChildList></Layer></Layers></Scene></GeneralSceneDescription>`,
  }),
};

/** Writes the files that the examples take for the reader's own. */
export async function writeProps(folder: string) {
  for (const [name, content] of Object.entries(FILES)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  await makeClip(join(folder, 'intro.mp4'), () => [255, 0, 0, 255], LOSSLESS);
}

/** What the reader's hands do while a page's examples run: here, moving an OSC fader. */
export const HANDS = {
  'docs/controllers.md': String.raw`
    while sleep 0.1; do printf '/fader\0\0,f\0\0\x3f\0\0\0' >/dev/udp/127.0.0.1/9000; done &>/dev/null &
    trap "kill $!" EXIT`,
};
