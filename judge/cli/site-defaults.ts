export const SITE_DEFAULTS = { data: "judge-data", host: "127.0.0.1", port: 8080 } as const;
