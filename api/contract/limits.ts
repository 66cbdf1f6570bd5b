export const MAX_BODY_BYTES = 4 * 1024 * 1024;
export const MAX_UPLOAD_BYTES = 64 * 1024 * 1024;
