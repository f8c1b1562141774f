export declare class Kiln { fire(): void }
export declare class Tray { slide(): void }
export interface Spec { heat: number }
