// Written by `npm run generate`. Do not edit.

import type * as contract from "./contract.js";
/** A call that was refused or not answered. Act on `reason`; `detail` is for developers. */
export class RondaError extends Error {
    /**
     * @param {Reason} reason
     * @param {string} detail
     * @param {{message?: string, status?: number, requestId?: string, retryAfterMs?: number, cause?: unknown}} [more]
     */
    constructor(reason: Reason, detail: string, { message, status, requestId, retryAfterMs, cause }?: {
        message?: string;
        status?: number;
        requestId?: string;
        retryAfterMs?: number;
        cause?: unknown;
    });
    /** @type {Reason} */
    reason: Reason;
    /** The field at fault and what would be right. */
    detail: string;
    /** The HTTP status, or 0 when no answer came. */
    status: number;
    /** Finds the call in the server's log. Empty unless the referee answered. */
    requestId: string;
    /** The pause that the server asked for, if it did. */
    retryAfterMs: number | undefined;
}
/** Calls the referee. It keeps nothing of a match, so one client serves any number of them. */
export class RondaClient {
    /** @param {ClientOptions} [options] */
    constructor(options?: ClientOptions);
    /** Runs a match with its bots and clocks: a start, a move, a return or a wake-up.
     * @param {contract.AdvanceMatchRequest} request @param {CallOptions} [options]
     * @returns {Promise<contract.AdvanceMatchResponse>} */
    advanceMatch(request: contract.AdvanceMatchRequest, options?: CallOptions): Promise<contract.AdvanceMatchResponse>;
    /** Deals a new match.
     * @param {contract.StartMatchRequest} request @param {CallOptions} [options]
     * @returns {Promise<contract.Update>} */
    startMatch(request: contract.StartMatchRequest, options?: CallOptions): Promise<contract.Update>;
    /** Judges one move and gives the match after it.
     * @param {contract.ApplyMoveRequest} request @param {CallOptions} [options]
     * @returns {Promise<contract.Update>} */
    applyMove(request: contract.ApplyMoveRequest, options?: CallOptions): Promise<contract.Update>;
    /** Judges up to 64 independent moves. Each result has an `update` or an `error`.
     * @param {contract.BatchApplyMovesRequest} request @param {CallOptions} [options]
     * @returns {Promise<contract.BatchApplyMovesResponse>} */
    batchApplyMoves(request: contract.BatchApplyMovesRequest, options?: CallOptions): Promise<contract.BatchApplyMovesResponse>;
    /** Plays for the computer players, and for seats that have left.
     * @param {contract.PlayBotsRequest} request @param {CallOptions} [options]
     * @returns {Promise<contract.PlayBotsResponse>} */
    playBots(request: contract.PlayBotsRequest, options?: CallOptions): Promise<contract.PlayBotsResponse>;
    /** Shows a match as it stands, without events.
     * @param {contract.ViewMatchRequest} request @param {CallOptions} [options]
     * @returns {Promise<contract.Update>} */
    viewMatch(request: contract.ViewMatchRequest, options?: CallOptions): Promise<contract.Update>;
    /** Lists the rulesets with their seat counts and options.
     * @param {contract.ListRulesetsRequest} [request] @param {CallOptions} [options]
     * @returns {Promise<contract.ListRulesetsResponse>} */
    listRulesets(request?: contract.ListRulesetsRequest, options?: CallOptions): Promise<contract.ListRulesetsResponse>;
    /** Asks a computer player for a move.
     * @param {contract.SuggestMoveRequest} request @param {CallOptions} [options]
     * @returns {Promise<contract.SuggestMoveResponse>} */
    suggestMove(request: contract.SuggestMoveRequest, options?: CallOptions): Promise<contract.SuggestMoveResponse>;
    /** Rebuilds a match from its start request, or from a state, and its moves.
     * @param {contract.ReplayMatchRequest} request @param {CallOptions} [options]
     * @returns {Promise<contract.ReplayMatchResponse>} */
    replayMatch(request: contract.ReplayMatchRequest, options?: CallOptions): Promise<contract.ReplayMatchResponse>;
    /** Judges each card that one seat chose in a match of Ronda.
     * @param {contract.ReviewMatchRequest} request @param {CallOptions} [options]
     * @returns {Promise<contract.ReviewMatchResponse>} */
    reviewMatch(request: contract.ReviewMatchRequest, options?: CallOptions): Promise<contract.ReviewMatchResponse>;
    /** Shows everything in a state, if the operator allows it.
     * @param {contract.InspectMatchRequest} request @param {CallOptions} [options]
     * @returns {Promise<contract.InspectMatchResponse>} */
    inspectMatch(request: contract.InspectMatchRequest, options?: CallOptions): Promise<contract.InspectMatchResponse>;
    #private;
}
/**
 * A reason from the referee's catalogue, or one of the client's own: `NETWORK` and `TIMEOUT` when
 * no answer came, `BAD_REPLY` when the answer was not the referee's, such as a proxy's error page.
 */
export type Reason = contract.Problem["reason"] | "NETWORK" | "TIMEOUT" | "BAD_REPLY";
/**
 * One attempt at a call. It never holds the API key, but it does hold states and every hand.
 */
export type Exchange = {
    method: string;
    url: string;
    /**
     * Absent from a GET.
     */
    request: object | undefined;
    /**
     * 0 when no answer came.
     */
    status: number;
    /**
     * The answer's JSON, or null.
     */
    reply: unknown;
};
export type ClientOptions = {
    /**
     * Where `v1/` is found. In a page it may be relative, and is by default the page's folder.
     */
    baseUrl?: string | URL | undefined;
    /**
     * Sent as a bearer token.
     */
    apiKey?: string | undefined;
    /**
     * The limit on each attempt, its reply's body included. By default 10,000, or 60,000 for a call that may be slow.
     */
    timeoutMs?: number | undefined;
    /**
     * Further attempts after a failure that may pass. By default at least 2, and more until 5 s have passed.
     */
    retries?: number | undefined;
    /**
     * Told of every attempt.
     */
    onExchange?: ((exchange: Exchange) => void) | undefined;
    /**
     * Used in place of the global `fetch`, as the referee on a device is. With it, `baseUrl` may be left out anywhere.
     */
    fetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined;
};
export type CallOptions = {
    /**
     * Cancels the call, which then rejects with the signal's reason.
     */
    signal?: AbortSignal | undefined;
};
/** What `public.seedCommitment` must have been for this seed, or what to publish for a share.
 * @param {string} seed @returns {Promise<string>} */
export function commitmentOf(seed: string): Promise<string>;
/** The deck of one round, top first. `cards` is `public.deck.cards`, which is left as it is.
 * @param {string} seed @param {readonly string[]} cards @param {number} [round]
 * @returns {Promise<string[]>} */
export function shuffledDeck(seed: string, cards: readonly string[], round?: number): Promise<string[]>;
/** Every deal of one round, in order. Only Ronda has more than one.
 * @param {DealsRequest} request @returns {Promise<Deal[]>} */
export function dealsOf(request: DealsRequest): Promise<Deal[]>;
export type DealsRequest = {
    /**
     * `public.result.seed`.
     */
    seed: string;
    /**
     * `public.ruleset`. Ronda needs it.
     */
    ruleset?: string | undefined;
    /**
     * The arm of `public.board`, such as `ronda`.
     */
    game: string;
    /**
     * `public.deck.cards`.
     */
    deck: readonly string[];
    /**
     * `public.options` of a start or a view. Ronda and Hez2 need them.
     */
    options?: Record<string, string> | undefined;
    seatCount: number;
    /**
     * The start request's, if it had one.
     */
    setup?: contract.Setup | undefined;
    /**
     * The dealer of this round. By default it follows from who dealt first.
     */
    dealer?: number | undefined;
    /**
     * Counted from 1 over the whole match; in Kent, the leg. By default 1.
     */
    round?: number | undefined;
};
export type Deal = {
    dealer: number;
    /**
     * By seat.
     */
    hands: string[][];
    /**
     * The cards that this deal turns up.
     */
    table: string[];
};
/** A fresh share. Publish `commitmentOf(share)`, and keep it secret until you hold everyone's.
 * @returns {string} */
export function drawShare(): string;
/** The seed of a match started with these `seedShares`.
 * @param {readonly string[]} shares @returns {Promise<string>} */
export function seedOfShares(shares: readonly string[]): Promise<string>;
/** Whether the revealed shares are the ones committed to, in order, and give this seed.
 * @param {{shares: readonly string[], commitments: readonly string[], seed: string}} proof
 * `commitments` is the list that the player held before it gave its own share.
 * @returns {Promise<boolean>} */
export function checkShares({ shares, commitments, seed }: {
    shares: readonly string[];
    commitments: readonly string[];
    seed: string;
}): Promise<boolean>;
