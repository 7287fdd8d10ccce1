BEGIN TRANSACTION;
CREATE TABLE files (digest TEXT PRIMARY KEY, data BLOB NOT NULL);
INSERT INTO "files" VALUES('8239f7186912d9d7f30ad694394c10dff05b775fb2168307cc66551aa82b605e',CAST('def card_name(n):
    return "A 2 3 4 5 6 7 8 9 10 J Q K".split()[(n - 1) % 13] + "HCSD"[(n - 1) // 13]
' AS BLOB));
INSERT INTO "files" VALUES('e66cee576572c3f0215169f06725f40f9913eb6cabd2f9258e4eeed1efdcf739',CAST('Roll, then decide.
' AS BLOB));
INSERT INTO "files" VALUES('c266cd69e74c3fe36b227af7496ce388b8ee3976db70428d7e49a780b076f876',CAST('def card_name(n):
    return "AH"
' AS BLOB));
INSERT INTO "files" VALUES('ba398c441e25cb433b0f068680246229890166dd62552dd086ed9b340650eb59',CAST('"""Step 6: the names of the cards.

Read the handout:  labs show step6
Check your work:   labs step6
"""


def card_name(n):
    """Return the name of card n, from 1 (AH) to 52 (KD)."""
    # TODO: work out the rank and the suit, and return them joined.
    return ""


def main():
    # TODO: print the names of a few cards, to try your function.
    pass  # delete this line once main has code of its own


if __name__ == "__main__":
    main()
' AS BLOB));
INSERT INTO "files" VALUES('7fc63ddf727acc903400ec1a35aff58ec87d084b8787afd7cdfd40b680cd4d59',CAST('// Step 6: the names of the cards.
//
// Read the handout:  labs show step6
// Check your work:   labs step6

#include <iostream>
#include <string>
using namespace std;

// Return the name of card n, from 1 (AH) to 52 (KD).
string cardName(int n) {
    // TODO: work out the rank and the suit, and return them joined.
    return "";
}

int main() {
    // TODO: print the names of a few cards, to try your function.
    return 0;
}
' AS BLOB));
CREATE TABLE ids (folded_id TEXT NOT NULL, place INTEGER NOT NULL, PRIMARY KEY (folded_id, place));
INSERT INTO "ids" VALUES('sample-01',0);
INSERT INTO "ids" VALUES('sample-02',1);
INSERT INTO "ids" VALUES('sample-03',2);
INSERT INTO "ids" VALUES('sample-04',3);
INSERT INTO "ids" VALUES('sample-05',4);
INSERT INTO "ids" VALUES('sample-06',5);
INSERT INTO "ids" VALUES('sample-07',6);
INSERT INTO "ids" VALUES('sampel-05',7);
CREATE TABLE listings (digest TEXT PRIMARY KEY, html TEXT NOT NULL);
INSERT INTO "listings" VALUES('python:8239f7186912d9d7f30ad694394c10dff05b775fb2168307cc66551aa82b605e','<li><span class="k">def</span><span class="w"> </span><span class="nf">card_name</span><span class="p">(</span><span class="n">n</span><span class="p">):</span></li><li>    <span class="k">return</span> <span class="s2">"A 2 3 4 5 6 7 8 9 10 J Q K"</span><span class="o">.</span><span class="n">split</span><span class="p">()[(</span><span class="n">n</span> <span class="o">-</span> <span class="mi">1</span><span class="p">)</span> <span class="o">%</span> <span class="mi">13</span><span class="p">]</span> <span class="o">+</span> <span class="s2">"HCSD"</span><span class="p">[(</span><span class="n">n</span> <span class="o">-</span> <span class="mi">1</span><span class="p">)</span> <span class="o">//</span> <span class="mi">13</span><span class="p">]</span></li>');
INSERT INTO "listings" VALUES('python:c266cd69e74c3fe36b227af7496ce388b8ee3976db70428d7e49a780b076f876','<li><span class="k">def</span><span class="w"> </span><span class="nf">card_name</span><span class="p">(</span><span class="n">n</span><span class="p">):</span></li><li>    <span class="k">return</span> <span class="s2">"AH"</span></li>');
CREATE TABLE marks (
    number INTEGER PRIMARY KEY, student_id TEXT NOT NULL, item TEXT NOT NULL, points REAL,
    out_of REAL NOT NULL, comment TEXT NOT NULL, marker TEXT NOT NULL, time TEXT NOT NULL,
    work TEXT NOT NULL
, kind TEXT NOT NULL DEFAULT 'score', label TEXT NOT NULL DEFAULT '', folded_id TEXT NOT NULL DEFAULT '');
INSERT INTO "marks" VALUES(1,'sample-01','prelab',9.0,10.0,'Clear, José.','Sample Teacher','2026-12-31T11:47:41+00:00','55330e6ba7ebf5b427736f82716fb1cf5716a570c8351fcc5b93ab0e8d02e28b','score','','sample-01');
INSERT INTO "marks" VALUES(2,'sample-01','total',2.0,45.0,'No name in the file.','Sample Teacher','2026-12-31T11:47:41+00:00','097b55790a8dec7e6d7c6fa39668f24a7047792745cfe4d21c8e68feb2179887','deduction','no name in the file.','sample-01');
INSERT INTO "marks" VALUES(3,'sample-01','total',NULL,45.0,'A good term.','Sample Teacher','2026-12-31T11:47:41+00:00','097b55790a8dec7e6d7c6fa39668f24a7047792745cfe4d21c8e68feb2179887','comment','','sample-01');
INSERT INTO "marks" VALUES(4,'sample-06','days_late',2.0,365.0,'Came by email.','Sample Teacher','2026-12-31T11:47:42+00:00','097b55790a8dec7e6d7c6fa39668f24a7047792745cfe4d21c8e68feb2179887','score','','sample-06');
INSERT INTO "marks" VALUES(5,'sample-06','style',0.5,5.0,'Long lines.','Sample Teacher','2026-12-31T11:47:42+00:00','097b55790a8dec7e6d7c6fa39668f24a7047792745cfe4d21c8e68feb2179887','deduction','long lines.','sample-06');
INSERT INTO "marks" VALUES(6,'sample-01','style',1.0,5.0,'Short names','Ada','2026-12-31T11:47:43+00:00','097b55790a8dec7e6d7c6fa39668f24a7047792745cfe4d21c8e68feb2179887','rubric','2','sample-01');
INSERT INTO "marks" VALUES(7,'sample-02','prelab',1.0,10.0,'No way out','Ada','2026-12-31T11:47:43+00:00','55330e6ba7ebf5b427736f82716fb1cf5716a570c8351fcc5b93ab0e8d02e28b','rubric','2','sample-02');
INSERT INTO "marks" VALUES(8,'sample-03','prelab',1.0,10.0,'Untidy','Bo','2026-12-31T11:47:43+00:00','55330e6ba7ebf5b427736f82716fb1cf5716a570c8351fcc5b93ab0e8d02e28b','rubric','3','sample-03');
INSERT INTO "marks" VALUES(9,'sample-03','prelab',1.0,10.0,'No way out','Bo','2026-12-31T11:47:43+00:00','55330e6ba7ebf5b427736f82716fb1cf5716a570c8351fcc5b93ab0e8d02e28b','rubric','2','sample-03');
INSERT INTO "marks" VALUES(10,'sample-03','prelab',NULL,10.0,'No way out','Bo','2026-12-31T11:47:43+00:00','55330e6ba7ebf5b427736f82716fb1cf5716a570c8351fcc5b93ab0e8d02e28b','rubric','2','sample-03');
INSERT INTO "marks" VALUES(11,'sample-03','total',NULL,45.0,'2024-02-12T23:59:59-05:00','Ada','2026-12-31T11:47:43+00:00','097b55790a8dec7e6d7c6fa39668f24a7047792745cfe4d21c8e68feb2179887','extension','','sample-03');
INSERT INTO "marks" VALUES(12,'sample-07','total',NULL,45.0,'Excused','Ada','2026-12-31T11:47:43+00:00','523e4d5088af7dd865daa1081404311833985658bbfa4f9fa5d02455e8090f47','excusal','','sample-07');
INSERT INTO "marks" VALUES(13,'sample-02','step6',NULL,30.0,'Always the <same> card','Bo','2026-12-31T11:47:43+00:00','5791ee71ab8417e9e98d541ca0921c612dfcf58c30dd3e873278c8b4c8dd3ba3','line','["step6.py",2,"return \"AH\""]','sample-02');
INSERT INTO "marks" VALUES(14,'sample-02','step6',NULL,30.0,'See me after class.','Bo','2026-12-31T11:47:43+00:00','5791ee71ab8417e9e98d541ca0921c612dfcf58c30dd3e873278c8b4c8dd3ba3','comment','','sample-02');
INSERT INTO "marks" VALUES(15,'sample-04','step6',0.0,30.0,'A fair start','Bo','2026-12-31T11:47:43+00:00','5791ee71ab8417e9e98d541ca0921c612dfcf58c30dd3e873278c8b4c8dd3ba3','rubric','2','sample-04');
INSERT INTO "marks" VALUES(16,'sampel-05','style',1.0,5.0,'Short names','Ada','2026-12-31T11:47:43+00:00','097b55790a8dec7e6d7c6fa39668f24a7047792745cfe4d21c8e68feb2179887','rubric','2','sampel-05');
INSERT INTO "marks" VALUES(17,'sampel-05','step6',NULL,30.0,'Said before the match.','Ada','2026-12-31T11:47:43+00:00','6b270cf5fe6cef445051ebcc76472e7b2d12f9084250f769de5f2c4be7992385','comment','','sampel-05');
INSERT INTO "marks" VALUES(18,'sample-05','total',NULL,45.0,'The work under sampel-05','Ada','2026-12-31T11:47:43+00:00','523e4d5088af7dd865daa1081404311833985658bbfa4f9fa5d02455e8090f47','match','sampel-05','sample-05');
INSERT INTO "marks" VALUES(19,'sample-05','prelab',8.0,10.0,'','Bo','2026-12-31T11:47:43+00:00','55330e6ba7ebf5b427736f82716fb1cf5716a570c8351fcc5b93ab0e8d02e28b','score','','sample-05');
INSERT INTO "marks" VALUES(20,'sample-02','style',4.5,5.0,'','Bo','2026-12-31T11:47:43+00:00','3f23c140f58515f783fe66c003b2a905fbc090e7283986939857261604536f52','score','','sample-02');
INSERT INTO "marks" VALUES(21,'sample-03','style',4.5,5.0,'','Bo','2026-12-31T11:47:43+00:00','097b55790a8dec7e6d7c6fa39668f24a7047792745cfe4d21c8e68feb2179887','score','','sample-03');
INSERT INTO "marks" VALUES(22,'sample-04','style',4.5,5.0,'','Bo','2026-12-31T11:47:43+00:00','3f23c140f58515f783fe66c003b2a905fbc090e7283986939857261604536f52','score','','sample-04');
INSERT INTO "marks" VALUES(23,'sample-06','style',4.5,5.0,'','Bo','2026-12-31T11:47:43+00:00','097b55790a8dec7e6d7c6fa39668f24a7047792745cfe4d21c8e68feb2179887','score','','sample-06');
INSERT INTO "marks" VALUES(24,'sample-04','prelab',10.0,10.0,'','Bo','2026-12-31T11:47:43+00:00','55330e6ba7ebf5b427736f82716fb1cf5716a570c8351fcc5b93ab0e8d02e28b','score','','sample-04');
INSERT INTO "marks" VALUES(25,'sample-06','prelab',10.0,10.0,'','Bo','2026-12-31T11:47:43+00:00','55330e6ba7ebf5b427736f82716fb1cf5716a570c8351fcc5b93ab0e8d02e28b','score','','sample-06');
CREATE TABLE results (key TEXT PRIMARY KEY, share REAL, stamp TEXT NOT NULL, report TEXT NOT NULL);
INSERT INTO "results" VALUES('5ba71bbcd171436ed211ba97c5aa5d3d58e267eac5eb6eaaec6d44d47203465f',1.0,'bfc2f7eb639fe874','{"format":1,"step":"step6","title":"Cards","file":"step6.py","status":"passed","score":10,"max_score":10,"checks":[{"name":"number_cards","title":"card_name() names the 2 to the 10 of hearts","status":"passed","score":3,"max_score":3,"finding":null},{"name":"hearts","title":"It names all the hearts, from the ace to the king","status":"passed","score":3,"max_score":3,"finding":null},{"name":"whole_deck","title":"It names the clubs, the spades and the diamonds too","status":"passed","score":4,"max_score":4,"finding":null}],"notes":[],"departures":[]}');
INSERT INTO "results" VALUES('8e68620021d91ad5f68ac633e4823f7fba7ff74bedbf0e770e820aa37efa0129',0.0,'7268c0ca9efe496a','{"format":1,"step":"step6","title":"Cards","file":"step6.py","status":"failed","score":0,"max_score":10,"checks":[{"name":"number_cards","title":"card_name() names the 2 to the 10 of hearts","status":"failed","score":0,"max_score":3,"finding":{"mistake":"wrong-answer","title":"A function returns a wrong answer","message":"card_name() is wrong for 9 of the 9 cases tried. Follow the first of these through your code by hand.","excerpt":[{"text":"card_name(2) returned ''AH''","note":"should be ''2H''"},{"text":"card_name(3) returned ''AH''","note":"should be ''3H''"},{"text":"card_name(4) returned ''AH''","note":"should be ''4H''"}],"where":"card_name()","replay":"","lines":[{"file":"step6.py","line":2,"text":"    return \"AH\"","note":"this gave the answer"}],"trace":{"title":"The call card_name(2)","moments":[{"file":"step6.py","line":1,"text":"def card_name(n):","depth":0,"changed":{"n":"2"},"returned":"","printed":"","events":[],"note":"","folded":0},{"file":"step6.py","line":2,"text":"    return \"AH\"","depth":0,"changed":{},"returned":"''AH''","printed":"","events":[],"note":"should be ''2H''","folded":0}],"ending":"A function returns a wrong answer."}}},{"name":"hearts","title":"It names all the hearts, from the ace to the king","status":"skipped","score":0,"max_score":3,"finding":null},{"name":"whole_deck","title":"It names the clubs, the spades and the diamonds too","status":"skipped","score":0,"max_score":4,"finding":null}],"notes":[],"departures":[]}');
CREATE TABLE rubric (
    number INTEGER PRIMARY KEY, item TEXT NOT NULL, label TEXT NOT NULL, text TEXT NOT NULL,
    points REAL NOT NULL, mistake TEXT NOT NULL, is_removed INTEGER NOT NULL, marker TEXT NOT NULL,
    time TEXT NOT NULL
);
INSERT INTO "rubric" VALUES(1,'style','2','Short names',-1.0,'',0,'Ada','2026-12-31T11:47:43+00:00');
INSERT INTO "rubric" VALUES(2,'prelab','2','No way out',-3.0,'',0,'Ada','2026-12-31T11:47:43+00:00');
INSERT INTO "rubric" VALUES(3,'prelab','3','Untidy',-1.0,'',0,'Bo','2026-12-31T11:47:43+00:00');
INSERT INTO "rubric" VALUES(4,'step6','2','A fair start',3.0,'wrong-answer',0,'Ada','2026-12-31T11:47:43+00:00');
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('protections','{"Other files cannot be read":true,"Other files cannot be changed":true,"The network cannot be used":true,"Processes cannot be started":true,"Processes cannot be signalled":true,"The disk cannot be filled":true,"Memory is limited":true,"Time is limited":true,"Output is limited":true}');
INSERT INTO "settings" VALUES('is_unfinished','false');
INSERT INTO "settings" VALUES('run','["seed = 8675309\ntime_zone = \"America/New_York\"\ndue = 2024-02-09\n\n[steps]\nstep6 = 30\n\n[prelab]\npoints = 10\n\n[by_hand]\nstyle = { points = 5 }\n\n[late]\npercent_per_day = 10\n",{"prelab":10.0,"step6":30.0},"roster.csv",[],{"step6":["Cards",{"python":"ba398c441e25cb433b0f068680246229890166dd62552dd086ed9b340650eb59","cpp":"7fc63ddf727acc903400ec1a35aff58ec87d084b8787afd7cdfd40b680cd4d59"}]}]');
INSERT INTO "settings" VALUES('runs','1');
INSERT INTO "settings" VALUES('desk_secrets','{"Ada":"23c507c34e0b686ea40abc6e3dbba4cb","Bo":"d5c693c8f4ebcb8a826a73855f3927c8"}');
INSERT INTO "settings" VALUES('desk_handle_key','"2276e825e35d8a6e484955a15ec99ab9"');
INSERT INTO "settings" VALUES('grades','["bd2e121169801232ed9ad917f56d4fffcc41e974783e9279368a73f0f3da2fd8","233fcfd4a95ec9bd15a89c324cab38c70dc6e680f97727c8344c9f69912a3c51"]');
INSERT INTO "settings" VALUES('shown_rows','{"sample-01":[{"prelab":null,"step6":30.0,"style":null,"deducted":null,"late_penalty":null,"total":null},{"prelab":9.0,"step6":30.0,"style":null,"deducted":null,"late_penalty":null,"total":null},{"prelab":9.0,"step6":30.0,"style":4.0,"deducted":2.0,"late_penalty":3.4,"total":37.6}],"sample-02":[{"prelab":null,"step6":0.0,"style":null,"deducted":null,"late_penalty":null,"total":null},{"prelab":7.0,"step6":3.0,"style":4.5,"deducted":0.0,"late_penalty":0.0,"total":14.5}],"sample-03":[{"prelab":null,"step6":30.0,"style":null,"deducted":null,"late_penalty":null,"total":null},{"prelab":9.0,"step6":30.0,"style":4.5,"deducted":0.0,"late_penalty":0.0,"total":43.5}],"sample-04":[{"prelab":null,"step6":0.0,"style":null,"deducted":null,"late_penalty":null,"total":null},{"prelab":10.0,"step6":0.0,"style":4.5,"deducted":0.0,"late_penalty":1.35,"total":13.15}],"sample-05":[{"prelab":null,"step6":null,"style":null,"deducted":null,"late_penalty":null,"total":null},{"prelab":8.0,"step6":30.0,"style":4.0,"deducted":0.0,"late_penalty":0.0,"total":42.0}],"sample-06":[{"prelab":null,"step6":30.0,"style":null,"deducted":null,"late_penalty":null,"total":null},{"prelab":10.0,"step6":30.0,"style":4.5,"deducted":0.5,"late_penalty":6.8,"total":37.2}],"sample-07":[{"prelab":null,"step6":null,"style":null,"deducted":null,"late_penalty":null,"total":null}],"sampel-05":[{"prelab":null,"step6":30.0,"style":null,"deducted":null,"late_penalty":null,"total":null}]}');
INSERT INTO "settings" VALUES('pages','{"prelabs/sample-01.txt":"2.0.0 e66cee576572c3f0215169f06725f40f9913eb6cabd2f9258e4eeed1efdcf739","prelabs/sample-02.txt":"2.0.0 e66cee576572c3f0215169f06725f40f9913eb6cabd2f9258e4eeed1efdcf739","prelabs/sample-03.txt":"2.0.0 e66cee576572c3f0215169f06725f40f9913eb6cabd2f9258e4eeed1efdcf739","prelabs/sample-04.txt":"2.0.0 e66cee576572c3f0215169f06725f40f9913eb6cabd2f9258e4eeed1efdcf739","prelabs/sample-05.txt":"2.0.0 e66cee576572c3f0215169f06725f40f9913eb6cabd2f9258e4eeed1efdcf739","prelabs/sample-06.txt":"2.0.0 e66cee576572c3f0215169f06725f40f9913eb6cabd2f9258e4eeed1efdcf739","feedback/sample-01.html":"7d31da800fcb53569ed556c5b23a4cc1072af9a50d4585ea1065eee9fae73f8c","feedback/sample-02.html":"77c6594cbdb6f3f7ab665ee9295875397d4fb55f6f399c629e59c7d6aa8ff58d","feedback/sample-03.html":"c563004de3ceafa129aa9bfe0af36c0b86db018b5642829670dce079e1c1c59f","feedback/sample-04.html":"740b8b496012914bb4cafc03c45045af24ed934e0c09fed116fa98b0fe8669c7","feedback/sample-05.html":"fb5f64cd293b8349bc90f7b26d6b9429f11075581da34d6325b8ce3b07547e94","feedback/sample-06.html":"2e029ffc68d6a94ed1f1b8026f8df2e1f5dec7a1b7460025141979b14f867f7e","feedback/sample-07.html":"56b9c809ae3f6dab70b751d245219d4f75295648077473d26b6dde822951bb69","report.html":"fba4dfd508b8f51f1665e4f8a0bb25a4d34fd071d54ee500cb342787428351f4"}');
CREATE TABLE students (place INTEGER PRIMARY KEY, record TEXT NOT NULL);
INSERT INTO "students" VALUES(0,'[["sample-01","Sample One",[],null,"",null,""],"known","",{"step6":[{"step6.py":"8239f7186912d9d7f30ad694394c10dff05b775fb2168307cc66551aa82b605e"},"step6.py",false,"","5ba71bbcd171436ed211ba97c5aa5d3d58e267eac5eb6eaaec6d44d47203465f",["2024-02-10T05:03:00+00:00",false]]},[["prelab.txt","e66cee576572c3f0215169f06725f40f9913eb6cabd2f9258e4eeed1efdcf739",["2024-02-01T12:00:00+00:00",false]]],["2024-02-10T05:03:00+00:00",false],"",{},[],[],[[],[]],["folder","","","",0,""],[],[]]');
INSERT INTO "students" VALUES(1,'[["sample-02","Sample Two",[],null,"",null,""],"known","",{"step6":[{"step6.py":"c266cd69e74c3fe36b227af7496ce388b8ee3976db70428d7e49a780b076f876"},"step6.py",false,"","8e68620021d91ad5f68ac633e4823f7fba7ff74bedbf0e770e820aa37efa0129",["2024-02-01T12:00:00+00:00",false]]},[["prelab.txt","e66cee576572c3f0215169f06725f40f9913eb6cabd2f9258e4eeed1efdcf739",["2024-02-03T17:00:00+00:00",false]]],["2024-02-01T12:00:00+00:00",false],"",{},[],[],[[],[]],["folder","","","",0,""],[],[]]');
INSERT INTO "students" VALUES(2,'[["sample-03","Sample Three",[],null,"",null,""],"known","",{"step6":[{"step6.py":"8239f7186912d9d7f30ad694394c10dff05b775fb2168307cc66551aa82b605e"},"step6.py",false,"","5ba71bbcd171436ed211ba97c5aa5d3d58e267eac5eb6eaaec6d44d47203465f",["2024-02-12T17:00:00+00:00",false]]},[["prelab.txt","e66cee576572c3f0215169f06725f40f9913eb6cabd2f9258e4eeed1efdcf739",["2024-02-01T12:00:00+00:00",false]]],["2024-02-12T17:00:00+00:00",false],"",{},[],[],[[],[]],["folder","","","",0,""],[],[]]');
INSERT INTO "students" VALUES(3,'[["sample-04","Sample Four",[],null,"",null,""],"known","",{"step6":[{"step6.py":"c266cd69e74c3fe36b227af7496ce388b8ee3976db70428d7e49a780b076f876"},"step6.py",false,"","8e68620021d91ad5f68ac633e4823f7fba7ff74bedbf0e770e820aa37efa0129",["2024-02-12T17:00:00+00:00",false]]},[["prelab.txt","e66cee576572c3f0215169f06725f40f9913eb6cabd2f9258e4eeed1efdcf739",["2024-02-03T17:00:00+00:00",false]]],["2024-02-12T17:00:00+00:00",false],"",{},[],[],[[],[]],["folder","","","",0,""],[],[]]');
INSERT INTO "students" VALUES(4,'[["sample-05","Sample Five",[],null,"",null,""],"known","",{},[],[null,false],"",{},[],[],[[],[]],["folder","","","",0,""],[],[]]');
INSERT INTO "students" VALUES(5,'[["sample-06","Sample Six",[],null,"",null,""],"known","",{"step6":[{"step6.py":"8239f7186912d9d7f30ad694394c10dff05b775fb2168307cc66551aa82b605e"},"step6.py",false,"","5ba71bbcd171436ed211ba97c5aa5d3d58e267eac5eb6eaaec6d44d47203465f",["2024-02-20T17:00:00+00:00",false]]},[["prelab.txt","e66cee576572c3f0215169f06725f40f9913eb6cabd2f9258e4eeed1efdcf739",["2024-02-01T12:00:00+00:00",false]]],["2024-02-20T17:00:00+00:00",false],"",{},[],[],[[],[]],["folder","","","",0,""],[],[]]');
INSERT INTO "students" VALUES(6,'[["sample-07","Sample Seven",[],null,"",null,""],"known","",{},[],[null,false],"",{},[],[],[[],[]],["folder","","","",0,""],[],[]]');
INSERT INTO "students" VALUES(7,'[["sampel-05","",[],null,"",null,""],"unmatched","Not on the roster. The nearest id with no work is sample-05.",{"step6":[{"step6.py":"8239f7186912d9d7f30ad694394c10dff05b775fb2168307cc66551aa82b605e"},"step6.py",false,"","5ba71bbcd171436ed211ba97c5aa5d3d58e267eac5eb6eaaec6d44d47203465f",["2024-02-01T12:00:00+00:00",false]]},[["prelab.txt","e66cee576572c3f0215169f06725f40f9913eb6cabd2f9258e4eeed1efdcf739",["2024-02-01T12:00:00+00:00",false]]],["2024-02-01T12:00:00+00:00",false],"",{},[],[],[[],[]],["folder","","","",0,""],[],[]]');
CREATE INDEX marks_by_student ON marks (folded_id);
CREATE INDEX marks_by_item ON marks (item, kind);
CREATE TRIGGER marks_never_change BEFORE UPDATE ON marks
    BEGIN SELECT RAISE(ABORT, 'marks are a history: add a new one'); END;
CREATE TRIGGER marks_never_go BEFORE DELETE ON marks
    BEGIN SELECT RAISE(ABORT, 'marks are a history: add a new one'); END;
CREATE INDEX ids_by_place ON ids (place);
COMMIT;
PRAGMA user_version = 2;
PRAGMA journal_mode = wal;
