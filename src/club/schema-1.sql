-- Times are milliseconds since 1970. Seats count from 0, in turn order.

CREATE TABLE club (
    name TEXT,
    -- Where the server last listened, for invitations.
    listen TEXT,
    -- When the server last ran. The time since then is given back when it starts.
    alive_at INTEGER NOT NULL,
    -- Only a backup has it.
    host_key TEXT,
    -- Written and cleared to see whether a disk that was full has room again.
    probe BLOB
) STRICT;
INSERT INTO club (alive_at) VALUES (0);

-- A removed member keeps their row, for their finished games, and has no name_key or code_hash.
CREATE TABLE members (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    name_key TEXT UNIQUE,
    code_hash BLOB UNIQUE,
    left_at INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE keys (
    fingerprint TEXT PRIMARY KEY,
    member INTEGER NOT NULL REFERENCES members,
    description TEXT NOT NULL
) STRICT;
CREATE INDEX keys_by_member ON keys (member);

-- A member's progress and preferences, as the JSON of the files at home.
CREATE TABLE documents (
    member INTEGER NOT NULL REFERENCES members,
    name TEXT NOT NULL,
    content TEXT NOT NULL,
    PRIMARY KEY (member, name)
) STRICT;

-- What the organiser has changed, and the server has yet to act on.
CREATE TABLE orders (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    member INTEGER REFERENCES members
) STRICT;

CREATE TABLE leagues (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    terms TEXT NOT NULL,
    pace TEXT NOT NULL,
    is_casual INTEGER NOT NULL,
    record TEXT NOT NULL
) STRICT;

-- A challenge is a game that has not begun, and so keeps its id.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    stage TEXT NOT NULL,
    kind TEXT NOT NULL,
    variant TEXT NOT NULL,
    clock TEXT,
    pace TEXT,
    is_rated INTEGER NOT NULL,
    is_by_lot INTEGER NOT NULL,
    maker INTEGER REFERENCES members,
    league INTEGER REFERENCES leagues,
    rematch_of INTEGER,
    mover INTEGER,
    moves INTEGER NOT NULL DEFAULT 0,
    is_thinking INTEGER NOT NULL DEFAULT 0,
    charged_since INTEGER NOT NULL,
    -- When the mover loses, or a challenge lapses.
    deadline INTEGER,
    warn_at INTEGER,
    snapshot TEXT NOT NULL DEFAULT '{}',
    record TEXT NOT NULL
) STRICT;
CREATE INDEX games_in_play ON games (charged_since) WHERE stage = 'playing';
CREATE INDEX challenges ON games (maker) WHERE stage = 'challenge';
CREATE INDEX dropped_challenges ON games (maker) WHERE stage IN ('declined', 'lapsed');
CREATE INDEX deadlines ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX warnings ON games (warn_at) WHERE warn_at IS NOT NULL;
CREATE INDEX thinking ON games (id) WHERE is_thinking;

-- A seat with no member and no level is open to anyone.
CREATE TABLE seats (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    member INTEGER REFERENCES members,
    level TEXT,
    is_open INTEGER NOT NULL,
    has_accepted INTEGER NOT NULL,
    -- What it has been offered, and has yet to answer.
    offer TEXT,
    ended_at INTEGER,
    outcome TEXT,
    rating_change INTEGER,
    PRIMARY KEY (game, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_member ON seats (member, ended_at);

CREATE TABLE ratings (
    kind TEXT NOT NULL,
    member INTEGER NOT NULL REFERENCES members,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    won INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    PRIMARY KEY (kind, member)
) STRICT, WITHOUT ROWID;
CREATE INDEX standings ON ratings (kind, rating DESC);

-- They start in the order of their ids. The points are null until it is decided.
CREATE TABLE fixtures (
    id INTEGER PRIMARY KEY,
    league INTEGER NOT NULL REFERENCES leagues,
    first INTEGER NOT NULL REFERENCES members,
    second INTEGER NOT NULL REFERENCES members,
    game INTEGER UNIQUE REFERENCES games,
    first_points INTEGER,
    second_points INTEGER
) STRICT;
CREATE INDEX fixtures_by_league ON fixtures (league, first_points);

CREATE TABLE chat (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    member INTEGER NOT NULL REFERENCES members,
    text TEXT NOT NULL,
    said_at INTEGER NOT NULL
) STRICT;
