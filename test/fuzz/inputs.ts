import { PNG } from 'pngjs';
import { jsonSchemaOf } from '../../api/contract/json-schema.ts';
import { operations } from '../../api/contract/operations.ts';
import { flatShader } from '../support/wall.ts';
import { WORDS } from './mutate.ts';
import type { Dice } from './runs.ts';

const SCHEMAS = new Map(operations.map(({ name, input }) => [name, jsonSchemaOf(input, 'input')]));
const STEPS = operations.filter(({ scope, upload }) => scope !== 'read' && !upload).map(({ name }) => name);

const listed = (operation, field, input = {}) => ({
  operation,
  input,
  values: ({ items }) => items.map((item) => item[field]),
});
const within = (operation, values) => ({ operation, input: {}, values });
const ids = (items = []) => items.map(({ id }) => id);
const content = (kind) => listed('browse_content', 'path', { kind, search: kind, limit: 8 });

/**
 * Values that mean something, by "operation field.field": either the values or the read that lists them.
 * The first match counts.
 */
// prettier-ignore
const MEANINGS = [
  [/^\w+_dmx_output id|[ .]outputs?$/, listed('list_dmx_outputs', 'id')],
  [/_fixture id|[ .]fixtures?$/, listed('list_fixtures', 'id')],
  [/_group id|[ .]groups?$/, listed('list_groups', 'id')],
  [/(get|update|delete)_fixture_type id/, listed('search_fixture_types', 'id', { search: 'acme' })],
  [/_video_output id/, listed('list_video_outputs', 'id')],
  [/(load|delete)_video_output_preset/, listed('list_video_output_presets', 'name')],
  [/_job\w* id/, listed('list_jobs', 'id')],
  [/(get|run|delete)_macro name/, listed('list_macros', 'name')],
  [/(update|delete)_input name/, listed('list_inputs', 'name')],
  [/_page id| page$/, listed('list_cue_pages', 'id')],
  [/(?<!record_cue) number$|[ .]cues?$/, listed('list_cues', 'number')],
  [/_effect id|_effects ids/, listed('list_effects', 'id')],
  [/_layer id| layer$/, within('get_live_state', ({ layers }) => ids(layers))],
  [/_modulator id|(wire |wires\.)from/, within('get_modulation', ({ modulators }) => ids(modulators))],
  [/wire to/, within('get_modulation', ({ wires }) => wires.map(({ to }) => to))],
  [/trigger\.address/, ['/a', '/b/c']],
  [/(?<!patch\.)address$|wires\.to/, listed('list_parameters', 'address')],
  [/(update|delete)_palette id/, listed('list_palettes', 'id', { search: 'create_palette' })],
  [/_palette id|[ .](palette|copyOf)$/, listed('list_palettes', 'id')],
  [/_mapping id/, listed('list_mappings', 'id')],
  [/_budget id/, listed('list_power_budgets', 'id')],
  [/_scene id|[ .]scenes?$/, listed('list_scenes', 'id')],
  [/_timeline id/, listed('list_timelines', 'id')],
  [/_chase id/, listed('list_chases', 'id')],
  [/_entry id/, listed('get_schedule', 'id')],
  [/(open|delete|export)_show name/, listed('list_shows', 'name')],
  [/revoke_token/, listed('list_tokens', 'name')],
  [/(update|delete)_shader path/, listed('browse_content', 'path', { search: 'create_shader' })],
  [/delete_preset/, listed('browse_content', 'path', { search: 'save_preset' })],
  [/_media path/, ['/media/dot.png']],
  [/(_effect |effects\.)path/, content('effect')],
  [/transition\.path/, content('transition')],
  [/[ .](path|shader)$/, content('source')],
  [/upload_media name/, ['dot.png']],
  [/base64/, [PNG.sync.write(new PNG({ width: 2, height: 2 })).toString('base64')]],
  [/ source$/, [flatShader('1.0, 0.0, 0.0')]],
  [/ text$/, ['Name,Address\nLamp,1/1']],
  [/get_guide/, ['briefing']],
  [/colors?$/, ['red', '#0af', 'hsl(20 50% 50%)']],
  [/[ .]type$/, ['generic/rgb-pixel', 'generic/rgbw-pixel']],
  [/tags?$/, ['front']],
  [/\.order$| order$/, ['GRB']],
  [/timeZone/, ['Europe/Berlin', 'Pacific/Apia']],
  [/when\.at/, ['18:30', 'sunset']],
  [/cron/, ['0 4 * * *', '0 0 30 2 *']],
  [/when\.(dates|except|from|until)| after$/, ['2030-01-31', '02-29']],
];

/** Makes inputs that fit a JSON schema, and mostly name things that the engine has. */
export class Inputs {
  private readonly lists = new Map();

  constructor(
    private readonly engine,
    private readonly dice: Dice,
  ) {}

  /** After anything may have been made or deleted. */
  forget = () => this.lists.clear();

  /** `fullness` is the chance, in eighths, that an optional field is there. */
  of = (name: string, fullness: number) => this.value(SCHEMAS.get(name), `${name} `, fullness);

  async value(schema, place: string, fullness: number) {
    const { pick, below, oneIn } = this.dice;
    const choices = schema.anyOf ?? schema.oneOf;
    if (choices) return this.value(pick(choices), place, fullness);
    if ('const' in schema) return schema.const;
    if (schema.enum) return pick(schema.enum);
    const type = pick([schema.type ?? ['string', 'number', 'boolean']].flat());
    if (type === 'null') return null;
    if (type === 'boolean') return oneIn(2);
    if (type === 'object') return this.object(schema, place, fullness);
    if (type === 'array') {
      const length = Math.min(schema.maxItems ?? 9, Math.max(schema.minItems ?? 0, pick([0, 1, 1, 1, 2, 3])));
      const items = [];
      for (const item of schema.prefixItems ?? Array(length).fill(schema.items))
        items.push(await this.value(item, place, fullness));
      return items;
    }
    const known = (await this.known(place)).filter((value) => typeof value === type);
    if (known.length > 0) return pick(known);
    if (type === 'string') return oneIn(4) ? pick(WORDS) : `n${below(1000)}`;
    // Large sizes are for the test of limits, and long waits for nobody.
    const least = Math.max(schema.minimum ?? (schema.exclusiveMinimum ?? -9) + 0.01, -9);
    const most = Math.min(schema.maximum ?? 9, least + (/(wait|span)Seconds| seconds/.test(place) ? 0.1 : 9));
    const number = pick([least, most, least + ((most - least) * below(100)) / 100]);
    return type === 'integer' ? Math.ceil(number) : number;
  }

  private async object({ properties, required = [], additionalProperties }, place: string, fullness: number) {
    const { pick, below } = this.dice;
    if (!properties) {
      const keys = below(8) < fullness ? [pick(['speed', 'scale', 'phase', ...WORDS])] : [];
      const value = await this.value(additionalProperties ?? {}, place, fullness);
      return Object.fromEntries(keys.map((key) => [key, value]));
    }
    const result = {};
    for (const [field, schema] of Object.entries(properties)) {
      if (required.includes(field) || field === 'waitSeconds' || below(8) < fullness)
        result[field] = await this.value(schema, place + (place.endsWith(' ') ? '' : '.') + field, fullness);
    }
    if (!properties.operation || !properties.input) return result;
    const operation = pick(STEPS);
    return { ...result, operation, input: await this.of(operation, 1) };
  }

  private async known(place: string) {
    const source = MEANINGS.find(([pattern]) => pattern.test(place))?.[1] ?? [];
    if (Array.isArray(source)) return source;
    if (!this.lists.has(source)) {
      const { status, body } = await this.engine.send(source.operation, source.input);
      this.lists.set(source, status === 200 ? source.values(body.data) : []);
    }
    return this.lists.get(source);
  }
}
