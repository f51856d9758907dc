PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO settings VALUES('url','http://127.0.0.1:39001');
INSERT INTO settings VALUES('site','810098c8');
INSERT INTO settings VALUES('revealed','practice');
CREATE TABLE members (
  id INTEGER PRIMARY KEY, name TEXT NOT NULL, folded_name TEXT NOT NULL UNIQUE,
  organiser INTEGER NOT NULL, token_hash TEXT UNIQUE);
INSERT INTO members VALUES(1,'organiser','organiser',1,'681ca2019a067eac32657b7f08aa882cd1354ead02a16546b34755dcd9717046');
INSERT INTO members VALUES(2,'red-fox','red-fox',0,'e9c517801d65c796e11e3a040ab4ad0218c14f81f09c312967b8ab91695f582c');
INSERT INTO members VALUES(3,'파랑새','파랑새',0,'0306035250a12d5f5da16c7275f96c3808781dd6a3222d470b978effb9039514');
CREATE TABLE sessions (
  id INTEGER PRIMARY KEY, member INTEGER NOT NULL REFERENCES members,
  token_hash TEXT NOT NULL UNIQUE);
INSERT INTO sessions VALUES(1,2,'b17ac7fe3b3bdd861b334845b006be2e4e4f2159ccfb7e7b2cc86c476fb0cd73');
CREATE TABLE submissions (
  id INTEGER PRIMARY KEY, member INTEGER NOT NULL REFERENCES members, problem TEXT NOT NULL,
  received INTEGER NOT NULL, file_name TEXT NOT NULL, language TEXT NOT NULL,
  verdict TEXT, score REAL, cpu_ms INTEGER, memory_kb INTEGER);
INSERT INTO submissions VALUES(1,2,'sum',1798187542693,'wa.py','python','WA',0.0,19,8408);
INSERT INTO submissions VALUES(2,3,'sum',1798187542760,'wa.py','python','WA',0.0,19,8408);
INSERT INTO submissions VALUES(3,2,'sum',1798187556145,'ok.py','python',NULL,NULL,NULL,NULL);
CREATE TABLE sources (submission INTEGER PRIMARY KEY REFERENCES submissions, bytes BLOB NOT NULL);
INSERT INTO sources VALUES(1,X'612c2062203d206d617028696e742c20696e70757428292e73706c69742829290a7072696e742861202b20622069662061203c20343020656c73652030290a');
INSERT INTO sources VALUES(2,X'612c2062203d206d617028696e742c20696e70757428292e73706c69742829290a7072696e742861202b20622069662061203c20343020656c73652030290a');
INSERT INTO sources VALUES(3,X'7072696e742873756d286d617028696e742c20696e70757428292e73706c697428292929290a');
CREATE TABLE details (submission INTEGER PRIMARY KEY REFERENCES submissions, json TEXT NOT NULL);
INSERT INTO details VALUES(1,'{"compile_message":"","failure":{"answer":"41\n","errors":"","input":"40 1\n","input_hash":"c42a9751b53a38c09a9572ad84734fa7","message":"line 1: expected 41, got 0","output":"0\n","sample":false,"test":"secret/big","transcript":""},"fault":"","hints":[],"test_count":3,"tests":[{"cpu_us":19172,"index":0,"memory_bytes":8609792,"name":"sample/1","sample":true,"verdict":"AC"},{"cpu_us":17536,"index":1,"memory_bytes":8445952,"name":"secret/big","sample":false,"verdict":"WA"}]}');
INSERT INTO details VALUES(2,'{"compile_message":"","failure":{"answer":"41\n","errors":"","input":"40 1\n","input_hash":"c42a9751b53a38c09a9572ad84734fa7","message":"line 1: expected 41, got 0","output":"0\n","sample":false,"test":"secret/big","transcript":""},"fault":"","hints":[],"test_count":3,"tests":[{"cpu_us":19172,"index":0,"memory_bytes":8609792,"name":"sample/1","sample":true,"verdict":"AC"},{"cpu_us":17536,"index":1,"memory_bytes":8445952,"name":"secret/big","sample":false,"verdict":"WA"}]}');
CREATE TABLE queue (
  ticket INTEGER PRIMARY KEY AUTOINCREMENT,
  submission INTEGER NOT NULL UNIQUE REFERENCES submissions);
INSERT INTO queue VALUES(5,3);
CREATE TABLE rejudges (id INTEGER PRIMARY KEY, problem TEXT NOT NULL, started INTEGER NOT NULL);
INSERT INTO rejudges VALUES(1,'sum',1798187545803);
CREATE TABLE rejudged (
  rejudge INTEGER NOT NULL REFERENCES rejudges, submission INTEGER NOT NULL REFERENCES submissions,
  old_verdict TEXT NOT NULL, old_score REAL NOT NULL, new_verdict TEXT, new_score REAL,
  PRIMARY KEY (submission, rejudge));
INSERT INTO rejudged VALUES(1,1,'WA',0.0,'WA',0.0);
INSERT INTO rejudged VALUES(1,2,'WA',0.0,'WA',0.0);
CREATE TABLE hunts (
  id INTEGER PRIMARY KEY AUTOINCREMENT, submission INTEGER NOT NULL UNIQUE REFERENCES submissions,
  asker INTEGER NOT NULL REFERENCES members, state TEXT NOT NULL,
  verdict TEXT, input TEXT, expected TEXT, got TEXT, message TEXT, errors TEXT, transcript TEXT);
INSERT INTO hunts VALUES(1,1,2,'finished','WA',replace('40 1\n','\n',char(10)),replace('41\n','\n',char(10)),replace('0\n','\n',char(10)),'line 1: expected 41, got 0','','');
CREATE TABLE questions (
  id INTEGER PRIMARY KEY, member INTEGER NOT NULL REFERENCES members, problem TEXT NOT NULL,
  text TEXT NOT NULL, asked INTEGER NOT NULL,
  answer TEXT, answered INTEGER, shared INTEGER NOT NULL DEFAULT 0);
INSERT INTO questions VALUES(1,2,'sum','Can they be negative?',1798187545864,'Both are positive.',1798187545909,1);
CREATE TABLE announcements (id INTEGER PRIMARY KEY, text TEXT NOT NULL, posted INTEGER NOT NULL);
INSERT INTO announcements VALUES(1,'Welcome',1798187545956);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('queue',5);
INSERT INTO sqlite_sequence VALUES('hunts',1);
CREATE INDEX submissions_by_member ON submissions (member, received);
COMMIT;
PRAGMA application_id = 1734440556;
PRAGMA user_version = 1;
