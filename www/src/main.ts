import "./styles/theme.css";
import "./styles/widgets.css";
import "./styles/layout.css";
import "./styles/popups.css";

import { BoardElement } from "./element/board-element";
import { installFieldListeners } from "./ui/fields";

installFieldListeners();
customElements.define("chalk-board", BoardElement);
