import { create } from 'zustand';
import { client, refusalListeners, socket } from '../../link/connection.ts';
import { notify } from '../../ui/notices.ts';
import workletUrl from './microphone-worklet.ts?worker&url';

const CHECK_MS = 2000;
/** Music must arrive as it is, and not as for a call. */
const UNTREATED = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };

/** Kept outside the views, so that it goes on while the operator performs. */
export const useMicrophone = create<{ stream?: MediaStream; context?: AudioContext }>(() => ({}));

export function stopMicrophone(): void {
  const { stream, context } = useMicrophone.getState();
  stream?.getTracks().forEach((track) => track.stop());
  void context?.close();
  useMicrophone.setState({}, true);
}

export async function startMicrophone(): Promise<void> {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: UNTREATED });
  stopMicrophone();
  const context = new AudioContext();
  useMicrophone.setState({ stream, context });
  stream.getTracks()[0]!.onended = () => {
    stopMicrophone();
    notify({ tone: 'problem', text: 'This browser’s microphone has gone, so the engine hears nothing.' });
  };
  try {
    await context.audioWorklet.addModule(workletUrl);
  } catch (error) {
    stopMicrophone();
    throw error;
  }
  const mono = { numberOfOutputs: 0, channelCount: 1, channelCountMode: 'explicit' } as const;
  const tap = new AudioWorkletNode(context, 'microphone', mono);
  tap.port.onmessage = ({ data }: MessageEvent<Float32Array>) => socket.audio(data, context.sampleRate);
  context.createMediaStreamSource(stream).connect(tap);
}

let checkedAt = -Infinity;

// Most refusals pass, such as those after a stall, so it stops only once the engine has turned to another input.
refusalListeners.add((why) => {
  if (!useMicrophone.getState().stream || performance.now() - checkedAt < CHECK_MS) return;
  checkedAt = performance.now();
  client.call('get_settings').then(
    ({ data: { audio } }) => {
      if (audio.enabled && audio.source === 'socket')
        notify({ tone: 'problem', text: `The microphone is not heard. ${why.message}` });
      else stopMicrophone();
    },
    // The lost connection has its own banner.
    () => undefined,
  );
});
