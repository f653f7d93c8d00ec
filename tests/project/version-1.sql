-- A project in format 1. Every later Colloc must open it whole, so never change it.
PRAGMA application_id = 1129074499;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE judgements (
    id TEXT NOT NULL UNIQUE, batch TEXT NOT NULL,
    words TEXT NOT NULL, relation TEXT NOT NULL, expression TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('0', '1', '2', '3', '4', 'unsure', 'error', 'cleared')),
    note TEXT NOT NULL, annotator TEXT NOT NULL, adjudication INTEGER NOT NULL, time TEXT NOT NULL,
    queue TEXT NOT NULL, action TEXT NOT NULL, settings TEXT NOT NULL
);
INSERT INTO "judgements" VALUES('6e6c274389ce42a6847ba9a07fd82b2d-0','6e6c274389ce42a6847ba9a07fd82b2d','[["red","ADJ",""],["tape","NOUN",""]]','amod','red tape','4','=úřad
','First',0,'2027-01-02T19:20:41.399330Z','random','label','{"window":3,"min_freq":2,"patterns":"content","features":["Gender","Degree","Polarity"],"context_span":10,"context_words":20000}');
INSERT INTO "judgements" VALUES('880eb7e6bbb744529646a3086fe289db-0','880eb7e6bbb744529646a3086fe289db','[["decision","NOUN",""],["make","VERB",""]]','obj','made a decision','1','','First',0,'2027-01-02T19:20:41.411398Z','table','label','{"window":3,"min_freq":2,"patterns":"content","features":["Gender","Degree","Polarity"],"context_span":10,"context_words":20000}');
INSERT INTO "judgements" VALUES('c38504f71d6d44af98b337ebc31067d0-0','c38504f71d6d44af98b337ebc31067d0','[["view","NOUN",""],["point","NOUN",""]]','nmod+of','points of view','unsure','','First',0,'2027-01-02T19:20:41.423726Z','table','label','{"window":3,"min_freq":2,"patterns":"content","features":["Gender","Degree","Polarity"],"context_span":10,"context_words":20000}');
INSERT INTO "judgements" VALUES('0ece1b0eb9f44ce1be68c29831f79087-0','0ece1b0eb9f44ce1be68c29831f79087','[["decision","NOUN",""],["make","VERB",""]]','nsubj:pass','decision was made','0','','First',0,'2027-01-02T19:20:41.443371Z','table','label','{"window":3,"min_freq":2,"patterns":"content","features":["Gender","Degree","Polarity"],"context_span":10,"context_words":20000}');
INSERT INTO "judgements" VALUES('0cd9fffce7d34818b5e93717b75ef45e-0','0cd9fffce7d34818b5e93717b75ef45e','[["decision","NOUN",""],["make","VERB",""]]','nsubj:pass','decision was made','cleared','','First',0,'2027-01-02T19:20:41.456750Z','table','undo','{"window":3,"min_freq":2,"patterns":"content","features":["Gender","Degree","Polarity"],"context_span":10,"context_words":20000}');
INSERT INTO "judgements" VALUES('951b6c791a494107892f51028e65a720-0','951b6c791a494107892f51028e65a720','[["decision","NOUN",""],["make","VERB",""]]','obj','made a decision','3','','Second',0,'2027-01-02T19:20:41.479422Z','table','label','{"window":3,"min_freq":2,"patterns":"content","features":["Gender","Degree","Polarity"],"context_span":10,"context_words":20000}');
INSERT INTO "judgements" VALUES('6d95ab50347844e6a0148d3f770497ac-0','6d95ab50347844e6a0148d3f770497ac','[["decision","NOUN",""],["make","VERB",""]]','obj','made a decision','3','','First',1,'2027-01-02T19:20:41.499360Z','adjudication','label','{"window":3,"min_freq":2,"patterns":"content","features":["Gender","Degree","Polarity"],"context_span":10,"context_words":20000}');
INSERT INTO "judgements" VALUES('72c4135adb7a4c2bbcd96a420dcf80e5-0','72c4135adb7a4c2bbcd96a420dcf80e5','[["as","",""],["a","",""],["matter","",""],["of","",""],["fact","",""]]','','as a matter of fact','4','','First',0,'2027-01-02T19:20:41.506597Z','sketch','label','{"window":3,"min_freq":2,"patterns":"content","features":["Gender","Degree","Polarity"],"context_span":10,"context_words":20000}');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "meta" VALUES('identity','5d766856ccc74044bc64b9fe6703c351');
INSERT INTO "meta" VALUES('revision','a0cd34c1743644509efbf4213144b166');
INSERT INTO "meta" VALUES('written_by','0.1.0');
CREATE TABLE records (
    id TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL,
    annotator TEXT NOT NULL, time TEXT NOT NULL
);
INSERT INTO "records" VALUES('3ac80f57965044e388bcf54de5ffbf3c','setting','corpus','[{"absolute":"/corpora/news.conllu","relative":"../../corpora/news.conllu"}]','First','2027-01-02T19:20:41.318210Z');
INSERT INTO "records" VALUES('d27cbdde6fcc4e34b49e2e69457ab291','setting','extraction','{"language":null,"encoding":null,"skip_bad":false,"pairs":null,"base":null,"window":3,"min_freq":2,"patterns":"content","features":["Gender","Degree","Polarity"],"context_span":10,"context_words":20000}','First','2027-01-02T19:20:41.318259Z');
INSERT INTO "records" VALUES('90e837033e32457a86cda86a830279b5','setting','positive','[1,3,4]','First','2027-01-02T19:20:41.548915Z');
INSERT INTO "records" VALUES('5b3732dd2c15400785315f2d6f92fc1b','setting','categories','[{"name":"Not a collocation","description":"The words merely happen to meet.","example":"level is"},{"name":"Habitual phrase","description":"A frequent combination that means what its words mean.","example":"heavy rain"},{"name":"Name","description":"A person, place, organisation or other entity.","example":"First Arbor"},{"name":"Term or half-idiom","description":"A technical term, or a phrase whose meaning follows only in part from its words.","example":"hard disk"},{"name":"Idiom!","description":"Its meaning does not follow from its words at all.","example":"red tape"}]','First','2027-01-02T19:20:41.563521Z');
INSERT INTO "records" VALUES('958436c21f234f1fa1d5ab5d3cfc2599','sample','79715af2964a4842866278aa88e76f7a','{"name":"Sample 1","seed":1,"drawn":"2027-01-02T19:20:41.595640Z","population":{"description":"All candidates","size":7,"corpus":["news.conllu"],"extraction":{"language":null,"encoding":null,"skip_bad":false,"pairs":null,"base":null,"window":3,"min_freq":2,"patterns":"content","features":["Gender","Degree","Polarity"],"context_span":10,"context_words":20000}},"members":[["[[[\"view\",\"NOUN\",\"\"],[\"point\",\"NOUN\",\"\"]],\"nmod+of\"]","points of view"],["[[[\"decision\",\"NOUN\",\"\"],[\"make\",\"VERB\",\"\"]],\"nsubj:pass\"]","decision was made"],["[[[\"red\",\"ADJ\",\"\"],[\"cross\",\"NOUN\",\"\"]],\"amod\"]","red cross"]]}','First','2027-01-02T19:20:41.595702Z');
INSERT INTO "records" VALUES('9c3cd76cda844379b050bbfdabd42f70','rating','[[["red","ADJ",""],["tape","NOUN",""]],"amod"]','12.5','First','2027-01-02T19:20:41.611141Z');
CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "state" VALUES('tab','"annotate"');
CREATE TRIGGER judgements_no_update BEFORE update ON judgements BEGIN SELECT RAISE(ABORT, 'append only'); END;
CREATE TRIGGER judgements_no_delete BEFORE delete ON judgements BEGIN SELECT RAISE(ABORT, 'append only'); END;
CREATE TRIGGER records_no_update BEFORE update ON records BEGIN SELECT RAISE(ABORT, 'append only'); END;
CREATE TRIGGER records_no_delete BEFORE delete ON records BEGIN SELECT RAISE(ABORT, 'append only'); END;
COMMIT;
