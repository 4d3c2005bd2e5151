export default function createPyodideModule(settings: unknown): Promise<any>;
