-- Format 3, for SQLite and PostgreSQL alike. Times are seconds since 1970.

CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    -- Grows with each write, which is made only if this is still what was read.
    edition BIGINT NOT NULL,
    phase TEXT NOT NULL,
    since DOUBLE PRECISION NOT NULL,
    due DOUBLE PRECISION,
    -- A Room, as JSON.
    room BYTEA NOT NULL,
    -- The hash of the token that opened it, so that a repeated request opens no other.
    founder TEXT NOT NULL UNIQUE
);
CREATE INDEX rooms_by_age ON rooms (phase, since);
CREATE INDEX rooms_by_due ON rooms (due);

-- Each Move and the Update that it caused. The deal is revision 0, and has no seat.
CREATE TABLE steps (
    code TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    version INTEGER NOT NULL,
    seat INTEGER,
    request_id BYTEA,
    move BYTEA NOT NULL,
    caused BYTEA NOT NULL,
    PRIMARY KEY (code, revision),
    UNIQUE (code, seat, request_id)
);

-- A purse without a row has its first balance, so one is refilled by deleting its row.
CREATE TABLE purses (hash TEXT PRIMARY KEY, balance BIGINT NOT NULL, refill DOUBLE PRECISION);
CREATE INDEX purses_by_refill ON purses (refill);
