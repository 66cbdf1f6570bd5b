import type { Shader, ShaderParameter } from '../formats/isf/shader.ts';
import { isTimeZone, readMoment } from '../media/times.ts';
import { readColor, writeColor } from '../palettes/colors.ts';
import { Refusal } from '../refusal.ts';
import type { Parameters, ParameterValue } from './schema.ts';

/** The components that the shader takes, or what is wrong with the value. */
type Reading = number[] | string;

function read(parameter: ShaderParameter, value: ParameterValue): Reading {
  switch (parameter.type) {
    case 'float':
    case 'long':
      return parameter.options ? readMenu(parameter.options, value) : readNumber(parameter, value);
    case 'bool':
    case 'event':
      return typeof value === 'boolean' ? [Number(value)] : 'must be true or false';
    case 'point2D': {
      if (Array.isArray(value) && value.length === 2 && inRange(parameter, value)) return value;
      const { min, max } = parameter;
      return `must be [x, y]${min && max ? ` from [${min.join(', ')}] to [${max.join(', ')}]` : ''}`;
    }
    case 'color':
      return typeof value === 'string' ? readColor(value) : 'must be a CSS colour, such as "#ff8000"';
    case 'text':
      return readText(parameter, value);
  }
}

function readText({ format }: ShaderParameter, value: ParameterValue): Reading {
  if (typeof value !== 'string') return 'must be a string';
  if (value && format === 'time-zone' && !isTimeZone(value)) return 'must be a time zone, such as Asia/Tokyo';
  const unreadable = value && format === 'moment' && Number.isNaN(readMoment(value, 0));
  return unreadable ? 'must be a time such as 23:30, or a date and time such as 2030-01-31 23:30' : [];
}

function readNumber(parameter: ShaderParameter, value: ParameterValue): Reading {
  const whole = parameter.type === 'long';
  const fits =
    typeof value === 'number' && inRange(parameter, [value]) && (!whole || Number.isInteger(value));
  return fits
    ? [value]
    : `must be a ${whole ? 'whole ' : ''}number from ${parameter.min?.[0]} to ${parameter.max?.[0]}`;
}

function readMenu(options: NonNullable<ShaderParameter['options']>, value: ParameterValue): Reading {
  const label = typeof value === 'string' ? value.toLowerCase() : undefined;
  const chosen =
    options.find((option) => option.value === value || option.label === value) ??
    options.find((option) => option.label.toLowerCase() === label);
  if (chosen) return [chosen.value];
  return `must be one of ${options.map((option) => `${option.value} ("${option.label}")`).join(', ')}`;
}

function inRange({ min, max }: ShaderParameter, components: number[]): boolean {
  return components.every((value, i) => value >= (min?.[i] ?? -Infinity) && value <= (max?.[i] ?? Infinity));
}

function readNamed(shader: Shader, name: string, value: ParameterValue): Reading {
  const parameter = shader.parameters.find((candidate) => candidate.name === name);
  if (parameter) return read(parameter, value);
  const names = shader.parameters.map((candidate) => candidate.name).join(', ');
  return `is not a parameter of this shader, which has ${names || 'none'}`;
}

/** The values that the shader does not take, and why. */
export function misfits(shader: Shader, parameters: Parameters): { name: string; message: string }[] {
  return Object.entries(parameters).flatMap(([name, value]) => {
    const reading = readNamed(shader, name, value);
    return typeof reading === 'string' ? [{ name, message: reading }] : [];
  });
}

export function checkParameters(shader: Shader, parameters: Parameters, field: string): void {
  const errors = misfits(shader, parameters).map(({ name, message }) => ({
    path: `${field}.${name}`,
    message,
  }));
  if (errors.length === 0) return;
  const detail = errors.slice(0, 5).map(({ path, message }) => `${path}: ${message}`);
  const hint = 'get_shader lists the parameters and their ranges.';
  throw new Refusal('VALIDATION_FAILED', detail.join('; '), hint, errors.slice(0, 50));
}

export function eventNames(shader: Shader): string[] {
  return shader.parameters.filter(({ type }) => type === 'event').map(({ name }) => name);
}

/** The values that fit, with a menu's label as its value, less events, which happen and are over. */
export function storable(shader: Shader, parameters: Parameters): Parameters {
  const values = shaderValues(shader, parameters);
  return Object.fromEntries(
    shader.parameters
      .filter(({ name, type }) => type !== 'event' && Object.hasOwn(values, name))
      .map(({ name, options }) => [name, options ? values[name]![0]! : parameters[name]!]),
  );
}

/** Values as the shader takes them. One that no longer fits, because the file changed, is left out. */
export function shaderValues(shader: Shader, parameters: Parameters): Record<string, number[]> {
  return Object.fromEntries(
    Object.entries(parameters).flatMap(([name, value]) => {
      const reading = readNamed(shader, name, value);
      return typeof reading === 'string' ? [] : [[name, reading]];
    }),
  );
}

export function defaultValue({ type, default: components, text }: ShaderParameter): ParameterValue {
  if (text !== undefined) return text;
  if (type === 'color') return writeColor(components);
  if (type === 'point2D') return components;
  return type === 'bool' || type === 'event' ? components[0] === 1 : components[0]!;
}

/** Every parameter's value in effect. */
export function withDefaults(shader: Shader, parameters: Parameters): Parameters {
  const defaults = shader.parameters.map((parameter) => [parameter.name, defaultValue(parameter)] as const);
  return { ...Object.fromEntries(defaults), ...storable(shader, parameters) };
}
