"""DocBook 4 and 5."""

from plainsense.markup.draft import Draft
from plainsense.markup.elements import Vocabulary, ignore_comments, read_blocks, roles

__all__ = ["DOCBOOK", "ignore_comments", "read_part"]

DOCBOOK = Vocabulary(
    roles(
        {
            "paragraph": """set book part partintro article chapter appendix preface dedication colophon topic section
                simplesect sect1 sect2 sect3 sect4 sect5 reference refentry refnamediv refpurpose refsynopsisdiv
                refsection refsect1 refsect2 refsect3 info bookinfo articleinfo chapterinfo sectioninfo refentryinfo
                abstract legalnotice para simpara formalpara note tip warning caution danger important sidebar
                blockquote attribution epigraph example informalexample figure informalfigure mediaobject textobject
                caption itemizedlist orderedlist variablelist varlistentry simplelist segmentedlist seglistitem
                calloutlist procedure substeps stepalternatives task tasksummary taskprerequisites table informaltable
                tgroup thead tbody tfoot row tr glossary glossdiv glosslist glossentry glossdef qandaset qandadiv
                qandaentry question answer""",
            "heading": "title subtitle titleabbrev bridgehead term segtitle",
            "item": "listitem step member callout",
            "cell": "entry td th seg",
            "link": "link ulink olink xref biblioref glosssee glossseealso",
            "quote": "quote",
            "atom": """literal code command option filename function parameter varname constant type classname
                methodname structname structfield envar replaceable userinput computeroutput prompt systemitem symbol
                token property returnvalue errorcode errorname markup tag sgmltag uri email package keycap keycombo
                keysym guibutton guiicon guilabel guimenu guimenuitem guisubmenu menuchoice citerefentry inlineequation
                inlinegraphic inlinemediaobject""",
            "hidden": "indexterm anchor remark alt co footnoteref citation include",
            "skipped": """programlisting screen literallayout synopsis cmdsynopsis funcsynopsis classsynopsis equation
                informalequation imageobject author authorgroup editor othercredit copyright address date pubdate
                releaseinfo revhistory keywordset refmeta refname bibliography index""",
            "aside": "footnote",
        }
    ),
    other="inline",
)


def read_part(draft: Draft, start: int) -> int:
    return read_blocks(draft, start, DOCBOOK)
