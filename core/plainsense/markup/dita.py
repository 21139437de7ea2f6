"""DITA topics and maps. A key or content reference is not followed: it stands in as a noun."""

from plainsense.markup.draft import Draft
from plainsense.markup.elements import Vocabulary, ignore_comments, read_blocks, roles

__all__ = ["DITA", "ignore_comments", "read_part"]

DITA = Vocabulary(
    roles(
        {
            "paragraph": """dita topic concept task reference glossentry glossgroup troubleshooting map bookmap body
                conbody taskbody refbody troublebody glossbody bodydiv conbodydiv refbodydiv abstract shortdesc section
                sectiondiv div example p note lq lines fig figgroup desc ul ol sl dl dlentry dlhead table tgroup thead
                tbody row simpletable sthead strow prereq context steps steps-unordered steps-informal stepsection
                substeps cmd info stepxmp stepresult steptroubleshooting tasktroubleshooting tutorialinfo choices
                choicetable chhead chrow result postreq refsyn properties prophead property parml plentry glossdef
                glossusage glossscopenote condition troublesolution cause remedy responsibleparty hazardstatement
                messagepanel typeofhazard consequence howtoavoid related-links linklist linkpool link linkinfo
                topicref topichead topicgroup topicmeta chapter appendix keydef titlealts booktitle itemgroup""",
            "heading": """title navtitle searchtitle mainbooktitle booktitlealt linktext dt dthd ddhd pt glossterm
                glosssurfaceform""",
            "item": "li sli dd pd step substep choice",
            "cell": """entry stentry choption chdesc choptionhd chdeschd proptype propvalue propdesc proptypehd
                propvaluehd propdeschd""",
            "link": "xref ph term keyword cite text tm abbreviated-form",
            "quote": "q",
            "atom": """codeph filepath cmdname varname parmname apiname option userinput systemoutput msgph msgnum
                uicontrol menucascade wintitle synph xmlelement xmlatt image mathml equation-inline""",
            "hidden": """indexterm index-base alt draft-comment required-cleanup data data-about foreign object
                svg-container line-through""",
            "skipped": """prolog bookmeta keywords codeblock pre screen msgblock syntaxdiagram equation-block reltable
                imagemap""",
            "aside": "fn",
        }
    ),
    other="inline",
)


def read_part(draft: Draft, start: int) -> int:
    return read_blocks(draft, start, DITA)
