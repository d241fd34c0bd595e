// What build/content.ts makes from the crates and the manual.

declare module "virtual:catalog" {
  type Catalog = import("../build/catalog.ts").Catalog;
  export const models: Catalog["models"];
  export const games: Catalog["games"];
  export const rolls: Catalog["rolls"];
  export const problems: Catalog["problems"];
  export const builtIns: Catalog["builtIns"];
  export const keywords: Catalog["keywords"];
}

declare module "virtual:prose" {
  const pages: Partial<Record<string, string>>;
  export default pages;
}
