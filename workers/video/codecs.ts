import type { Size } from '../../engine/plan/plan.ts';
import type { StreamProtocol, StreamTarget } from '../../engine/video-outputs/stream-target.ts';

// ffmpeg's options. Nothing that a user wrote is among them, but for a stream's checked address and key.

const words = (text: string) => text.trim().split(/\s+/);

/** Frames come on standard input, and keep the times that they are given. */
export const FROM_IVF = words(`-probesize 32 -fpsprobesize 0 -f ivf -c:v rawvideo -threads 1 -i pipe:0
  -vsync passthrough -filter_threads 1 -fflags +bitexact -flags:v +bitexact`);

const enlarged = ({ width, height }: Size) => `scale=${width}:${height}:flags=neighbor+bitexact`;

/** In the BT.709 colours and 4:2:0 that every player takes, for which an odd side gets a black line more. */
export function h264(size: Size, preset: 'ultrafast' | 'veryfast'): string[] {
  const even = 'pad=ceil(iw/2)*2:ceil(ih/2)*2';
  const colours = 'scale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd+bitexact,format=yuv420p';
  // x264's bytes depend on its number of threads, which would otherwise follow the machine.
  return words(`-vf ${enlarged(size)},format=rgba,${even},setsar=1,${colours} -c:v libx264 -preset ${preset}
    -crf 18 -threads 4 -colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv`);
}

/** With no frame held back, and a key frame each second for a receiver that joins late. */
export function liveH264(size: Size, fps: number, kilobitsPerSecond: number | undefined): string[] {
  const rate = kilobitsPerSecond ? `-maxrate ${kilobitsPerSecond}k -bufsize ${kilobitsPerSecond}k` : '';
  const timing = '-tune zerolatency -force_key_frames expr:gte(t,n_forced) -flush_packets 1';
  return [...h264(size, 'ultrafast'), ...words(`${timing} -g ${Math.ceil(fps)} ${rate}`)];
}

export function jpegs(size: Size): string[] {
  return words(`-vf ${enlarged(size)},format=yuvj444p -c:v mjpeg -q:v 3 -huffman default -threads 1
    -flush_packets 1 -f image2pipe pipe:1`);
}

/** Each frame gets its own 256 colours, so that no frame has to be kept for a palette of the whole. */
export function gif(size: Size): string[] {
  const palette =
    '[a]palettegen=stats_mode=single:reserve_transparent=0[p];[b][p]paletteuse=new=1:dither=none';
  return words(`-vf ${enlarged(size)},split[a][b];${palette} -f gif`);
}

/** Written in fragments, it plays up to the last second even after a crash. */
export const GROWING_MP4 = words('-movflags +frag_keyframe+empty_moov+default_base_moof -f mp4 pipe:1');

const CARRIERS: Record<StreamProtocol, string> = {
  udp: '-protocol_whitelist udp -pkt_size 1316 -f mpegts',
  tcp: '-protocol_whitelist tcp -f mpegts',
  srt: '-protocol_whitelist srt -f mpegts',
  rtmp: '-protocol_whitelist rtmp,tcp -flvflags no_duration_filesize -f flv',
  rtmps: '-protocol_whitelist rtmps,tls,tcp -flvflags no_duration_filesize -f flv',
  rtsp: '-protocol_whitelist tcp -rtsp_transport tcp -f rtsp',
};

export function sentTo({ protocol, address, key }: StreamTarget): string[] {
  const keyOption = key === undefined ? [] : [protocol === 'srt' ? '-srt_streamid' : '-rtmp_playpath', key];
  // With a key, the whole path names the server's application.
  const app =
    key !== undefined && protocol !== 'srt' ? ['-rtmp_app', address.split('/').slice(3).join('/')] : [];
  return [...words(CARRIERS[protocol]), ...app, ...keyOption, address];
}
